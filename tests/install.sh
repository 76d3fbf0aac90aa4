#!/usr/bin/env bash
# Installs the project as its users do, outside the checkout, and uses it there: `make install-test`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH

"$root/.venv/bin/python" -m venv user
export PATH="$work/user/bin:$PATH"

pip install --quiet "git+file://$root"
tricklab test daifugo-typical
pip uninstall --quiet --yes tricklab

# `build` makes the wheel from the sdist, so this tries both.
"$root/.venv/bin/python" -m build --no-isolation --outdir dist "$root" >/dev/null
pip install --quiet dist/*.whl
tricklab new preset friday --from daifugo-typical --add 救护车 --drop 9转
tricklab check friday.toml
tricklab test friday.toml
tricklab play friday.toml --watch --rounds 1 </dev/null >/dev/null
tricklab play gouji-open-four --watch </dev/null >/dev/null
tricklab simulate friday.toml --rounds 50 >/dev/null
python -c 'import importlib.resources as r; assert (r.files("tricklab") / "py.typed").is_file()'

exec 3< <(tricklab host friday.toml --address 127.0.0.1 --port 0 --data table --lang en)
host=$!
trap 'kill "$host"; rm -rf "$work"' EXIT
read -r said <&3
"$root/.venv/bin/python" - "${said##* }" <<'PAGE'
import re, sys, httpx
with httpx.Client(trust_env=False, follow_redirects=True) as http:
    page = http.get(sys.argv[1]).raise_for_status()
    parts = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', page.text)
    assert parts
    for part in parts:
        http.get(page.url.join(part)).raise_for_status()
PAGE

pip install --quiet mypy
tricklab new plugin lucky-queens
(cd lucky-queens && pip install --quiet . && pytest -q && mypy --strict .)
tricklab rule lucky-queens >/dev/null

cp -r "$root/docs/examples/zheng-shangyou" .
(cd zheng-shangyou && pip install --quiet . && pytest -q && mypy --strict src)
tricklab test zheng-shangyou
