"""What the studio will not do, and how it says so."""

from tricklab.kernel.language import Text

REQUEST_BYTES = 1_048_576
LIVE_GAMES = 16
IDLE_SECONDS = 1800
"""A game left alone for this long gives up its place, when a new one needs it."""
TAKE_BACKS = 100
SIMULATED_ROUNDS = 5000
RUNNING_JOBS = 4
JOB_SECONDS = 600

TOO_LARGE = Text(
    "The request is larger than the limit of 1 MB.",
    "请求超过了 1 MB 的上限。",
    "リクエストが上限の 1 MB を超えています。",
)
TOO_MANY_GAMES = Text(
    "The limit of {games} live games is reached. Leave one, or wait until one has been idle for"
    " {minutes} minutes.",
    "同时进行的对局已达 {games} 个的上限。请离开一个对局，或等某个对局闲置 {minutes} 分钟。",
    "同時に進められる対局は {games} 件までです。どれかを終えるか、{minutes} 分間放置された対局が"
    "できるまでお待ちください。",
).fill(games=LIVE_GAMES, minutes=IDLE_SECONDS // 60)
TOO_MANY_ROUNDS = Text(
    "The studio simulates from 1 round to the limit of {rounds}. For more, use tricklab simulate.",
    "这里可以模拟 1 至 {rounds} 局（上限）。如需更多，请用 tricklab simulate。",
    "ここで試せるのは 1〜{rounds} ゲーム（上限）です。それ以上は tricklab simulate で。",
).fill(rounds=f"{SIMULATED_ROUNDS:,}")
TOO_MANY_JOBS = Text(
    "The limit of {jobs} examinations at once is reached. Wait for one, or cancel it.",
    "同时进行的检验已达 {jobs} 项的上限。请等待或取消其中一项。",
    "同時に実行できる検査は {jobs} 件までです。終わるのを待つか、中止してください。",
).fill(jobs=RUNNING_JOBS)
TOO_SLOW = Text(
    "This was stopped at the limit of {minutes} minutes. The command line has no such limit.",
    "已达 {minutes} 分钟的上限，因此停止。命令行没有这个限制。",
    "上限の {minutes} 分に達したため停止しました。コマンドラインにはこの制限はありません。",
).fill(minutes=JOB_SECONDS // 60)


class Refusal(Exception):
    """A request that will not be served, with its HTTP status."""

    def __init__(self, reason: Text, status: int = 400) -> None:
        super().__init__(reason, status)
        self.reason, self.status = reason, status
