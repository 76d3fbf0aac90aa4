"""What the studio will not do, and how it says so."""

from tricklab.language import tr

REQUEST_BYTES = 1_048_576
LIVE_GAMES = 16
"""A further one takes the place of the oldest."""
TAKE_BACKS = 100
SIMULATED_ROUNDS = 5000
RUNNING_JOBS = 5
JOB_SECONDS = 600

TOO_MANY_ROUNDS = tr(
    "The studio simulates from 1 round to the limit of {rounds}. For more, use tricklab simulate."
).fill(rounds=f"{SIMULATED_ROUNDS:,}")
TOO_MANY_JOBS = tr(
    "The limit of {jobs} examinations at once is reached. Wait for one, or cancel it."
).fill(jobs=RUNNING_JOBS)
TOO_SLOW = tr(
    "This was stopped at the limit of {minutes} minutes. The command line has no such limit."
).fill(minutes=JOB_SECONDS // 60)
