"""`tricklab serve`."""

import logging
import socket

import click

from tricklab.cli import options
from tricklab.kernel.language import Text
from tricklab.lab.extras import require

LOOPBACK = "127.0.0.1"
OPEN = Text(
    "The studio is at {address} (Ctrl-C stops it).",
    "请在浏览器中打开 {address} （按 Ctrl-C 停止）。",
    "ブラウザで {address} を開いてください（Ctrl-C で終了）。",
)


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    metavar="N",
    help="The port to listen on. 0 takes any that is free.",
)
@options.seed()
@options.lang
@options.plugins
def command(port: int, seed: int | None, lang: str, plugins: tuple[str, ...]) -> None:
    """Assemble house rules in a browser, try them, examine them and print the sheet.

    Only this machine can reach the page.
    """
    require("flask", "studio")
    from werkzeug.serving import make_server

    from tricklab.studio.app import create_app

    app = create_app(plugins, seed)
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise options.Unusable(
            f"cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from error
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with listener:
        server = make_server(LOOPBACK, port, app, threaded=True, fd=listener.fileno())
        click.echo(OPEN.fill(address=f"http://{LOOPBACK}:{listener.getsockname()[1]}/").to(lang))
        server.serve_forever()
