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

pip install --quiet mypy
tricklab new plugin lucky-queens
(cd lucky-queens && pip install --quiet . && pytest -q && mypy --strict .)
tricklab rule lucky-queens >/dev/null

cp -r "$root/docs/examples/zheng-shangyou" .
(cd zheng-shangyou && pip install --quiet . && pytest -q && mypy --strict src)
tricklab test zheng-shangyou
