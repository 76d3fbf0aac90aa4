"""Daifugo with each rule of its three presets and their optional rules as a switch, at defaults."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from .lockstep import PASS, ask

RANKS = ["lo", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "hi"]
REAL = RANKS[1:-1]
DECK = [suit + rank for rank in REAL for suit in "SHDC"]
COMMON = ["8切", "J反", "锁定", "革命", "反则", "最大的3"]
TYPICAL = [*COMMON, "5跳", "9转", "7渡", "10舍", "999"]
OPTIONAL = ["都落", "阶段锁定", "革命都落", "6反", "双5取消8", "4渡", "6舍", "K跳", "Q转"]
RULES = [*TYPICAL, *OPTIONAL, "救护车", "沙尘暴"]
NEEDS = {"6反": "J反", "双5取消8": "8切", "革命都落": "革命"}


class Play(NamedTuple):
    shape: str
    ranks: tuple  # one a card, lowest first; none for jokers that name no rank
    words: tuple

    @property
    def cards(self):
        return [word[:2] if word.startswith("JK") else word for word in self.words]

    @property
    def suits(self):
        return {card[0] for card in self.cards if card != "JK"}

    @property
    def level(self):
        return RANKS.index(self.ranks[0]) if self.ranks else None


def plays_of(hand):
    jokers = hand.count("JK")
    for count in range(1, jokers + 1):
        yield Play("set", (), ("JK",) * count)
    for rank in REAL:
        real = [card for card in hand if card[1:] == rank and card != "JK"]
        for wild in range(jokers + 1):
            for count in range(0 if wild else 1, 5 - wild):
                for some in combinations(real, count):
                    named = [*some, *[f"JK={rank}"] * wild]
                    yield Play("set", (rank,) * len(named), tuple(sorted(named)))
    for suit in sorted({card[0] for card in hand if card != "JK"}):
        for low in range(len(RANKS)):
            for high in range(low + 3, len(RANKS) + 1):
                run = [suit + rank for rank in RANKS[low:high]]
                held = [card for card in run if card in hand]
                spare = jokers - (len(run) - len(held))
                if spare < 0:
                    break
                for count in range(spare + 1):
                    for kept in combinations(held, count):
                        named = [c if c in held and c not in kept else f"JK={c}" for c in run]
                        yield Play("straight", tuple(RANKS[low:high]), tuple(sorted(named)))


def worth(card):
    return len(RANKS) if card == "JK" else RANKS.index(card[1:])


def picks(hand, sizes):
    return [some or PASS for size in sizes for some in combinations(sorted(hand), size)]


class Daifugo:
    def __init__(self, rules, start, seen=None):
        self.on, self.start = set(rules), start
        self.seen = Counter() if seen is None else seen
        self.players = len(start["hands"])
        self.results = []

    def match(self):
        previous, lead = self.start.get("previous"), self.start.get("lead")
        swaps = self.start.get("phase") != "play"
        for deal in [self.start["hands"], *self.start["deals"]]:
            self.hands = [hand.split() for hand in deal]
            self.tycoon = previous[0] if previous else None
            self.clean, self.fallen, self.fouled = [], [], []
            self.revolution, self.direction = False, 1
            self.clear()
            if previous and swaps:
                yield from self.exchange(previous)
            if lead is None:
                starter = next((s for s, hand in enumerate(self.hands) if "H3" in hand), 0)
                lead = previous[0] if previous else starter
            while len(self.left()) > 1:
                lead = yield from self.trick(lead)
            previous = self.clean + self.left() + self.fallen + self.fouled[::-1]
            beaten = [self.players - 1 - previous.index(seat) for seat in range(self.players)]
            self.results.append((previous, beaten))
            lead, swaps = None, True

    def exchange(self, previous):
        pairs = [(previous[0], previous[-1], 2), (previous[1], previous[-2], 1)]
        owed, gifts = {}, []
        for rich, poor, count in pairs[: 1 if self.players == 3 else 2]:
            count = min(count, len(self.hands[rich]), len(self.hands[poor]))
            owed[rich], owed[poor] = (poor, count, False), (rich, count, True)
        for seat in filter(owed.__contains__, previous):
            to, count, best_only = owed[seat]
            legal = picks(self.hands[seat], [count])
            if best_only:
                best = sorted(map(worth, self.hands[seat]))[-count:]
                legal = [cards for cards in legal if sorted(map(worth, cards)) == best]
            gifts.append((seat, (yield from ask(seat, "exchange", legal)), to))
        for gift in gifts:
            self.move(*gift)

    def clear(self):
        self.top, self.pile = None, []
        self.back = self.threat = False
        self.suit_lock = self.gap = None

    def left(self):
        return [seat for seat in range(self.players) if self.hands[seat]]

    def others(self, seat, direction=None):
        step = direction or self.direction
        ring = [(seat + step * n) % self.players for n in range(1, self.players)]
        return [other for other in ring if self.hands[other]]

    def move(self, seat, cards, to=None):
        for card in cards if cards != PASS else ():
            self.hands[seat].remove(card)
            if to is not None:
                self.hands[to].append(card)

    @property
    def upwards(self):
        return -1 if self.revolution != self.back else 1

    def strength(self, play):
        return 99 if play.level is None else play.level * self.upwards

    def follows(self, play):
        top = self.top
        if not top:
            return True
        if (play.shape, len(play.words)) != (top.shape, len(top.words)):
            return False
        if self.suit_lock and not play.suits <= self.suit_lock:
            return False
        if self.gap and play.level != top.level + self.gap * self.upwards:
            return False
        return self.strength(play) > self.strength(top)

    def spade_three(self, play):
        on_joker = "最大的3" in self.on and self.top and self.top.cards == ["JK"]
        return on_joker and play.words == ("S3",) and not self.follows(play)

    def fires(self, rule, play, rank):
        return play.ranks.count(rank) if rule in self.on else 0

    def trick(self, seat):
        """Play from a lead until the table clears, and return who leads next."""
        waiting = [seat]
        while waiting and len(self.left()) > 1:
            seat = waiting.pop(0)
            self.offer = {p.words: p for p in plays_of(self.hands[seat])}
            legal = [w for w, p in self.offer.items() if self.follows(p) or self.spade_three(p)]
            move = yield seat, "play", legal + [PASS] * bool(self.top)
            if move == PASS:
                self.passes(seat)
            else:
                owner, waiting = yield from self.play(seat, self.offer[move])
        if len(self.left()) > 1:
            self.passes(self.tycoon)
        self.clear()
        return owner if self.hands[owner] else next(iter(self.others(owner)), None)

    def passes(self, seat):
        if self.threat and seat == self.tycoon:
            self.fall("革命都落")

    def play(self, seat, play):
        """The order of effects. Returns who holds the trick, and who may still answer."""
        foul, receiver = self.is_foul(play), self.others(seat, -self.direction)[0]
        nines = "999" in self.on and play.ranks == ("9",) * 3
        cut = nines or self.spade_three(play)
        cut = cut or ("救护车" in self.on and play.ranks == ("9",) * 2)
        cut = cut or ("沙尘暴" in self.on and play.ranks == ("3",) * 3)
        if self.spade_three(play):
            self.seen["♠3 through a lock" if self.suit_lock or self.gap else "♠3"] += 1
        self.move(seat, play.cards)
        self.top = play
        self.pile.append(play)

        if nines or ("革命" in self.on and len(play.words) >= 4):
            self.seen["反革命 at once" if len(self.pile) > 1 and not nines else "革命"] += 1
            self.revolution = not self.revolution
            self.threat = "革命都落" in self.on and self.revolution and seat != self.tycoon
        self.back = self.back or bool(self.fires("J反", play, "J"))
        if self.back and self.fires("6反", play, "6"):
            self.seen["6反"] += 1
            self.back = False
        self.lock()

        for rule, rank in [("4渡", "4"), ("7渡", "7"), ("6舍", "6"), ("10舍", "10")]:
            kind, to = ("give", receiver) if "渡" in rule else ("discard", None)
            sizes = range(self.fires(rule, play, rank) + 1)
            cards = yield from ask(seat, kind, picks(self.hands[seat], sizes))
            self.move(seat, cards, to)
            self.seen[f"out by {kind}"] += cards != PASS and not self.hands[seat]
        self.settle(seat, foul)
        if len(self.left()) < 2:
            return seat, []

        for rule, rank in [("9转", "9"), ("Q转", "Q")]:
            if self.fires(rule, play, rank):
                self.direction *= -1
        if self.fires("8切", play, "8"):
            return (yield from self.counter(seat)), []
        if cut:
            return seat, []
        waiting = self.others(seat)
        skips = bool(self.fires("5跳", play, "5")) + bool(self.fires("K跳", play, "K"))
        self.seen["two skipped"] += skips == 2
        for skipped in waiting[:skips]:
            self.passes(skipped)
        return seat, waiting[skips:]

    def lock(self):
        last = self.pile[-2:]
        plain = len(last) == 2 and not any("JK" in play.cards for play in last)
        if "锁定" in self.on and plain and not self.suit_lock and last[0].suits == last[1].suits:
            self.seen["锁定"] += 1
            self.suit_lock = last[0].suits
        levels = [play.level for play in self.pile[-3:]]
        if "阶段锁定" in self.on and not self.gap and len(levels) == 3 and None not in levels:
            first, second = abs(levels[1] - levels[0]), abs(levels[2] - levels[1])
            self.seen["阶段锁定"] += first == second
            self.gap = first if first == second else None

    def counter(self, seat):
        for other in self.others(seat) if "双5取消8" in self.on else ():
            self.offer = {p.words: p for p in plays_of(self.hands[other])}
            fives = [move for move, play in self.offer.items() if play.ranks == ("5", "5")]
            move = yield other, "counter", [*fives, PASS]
            if move != PASS:
                self.move(other, self.offer[move].cards)
                self.seen["双5取消8" if self.hands[other] else "out by 双5取消8"] += 1
                self.settle(other, self.is_foul(self.offer[move]))
                return other
        return seat

    def is_foul(self, play):
        barred = {"2", "8", "J", "3"} if self.revolution else {"2", "8", "J"}
        return "反则" in self.on and ("JK" in play.cards or bool(barred & set(play.ranks)))

    def settle(self, seat, foul):
        if self.hands[seat]:
            return
        (self.fouled if foul else self.clean).append(seat)
        self.seen["反则"] += foul
        if "都落" in self.on and self.clean == [seat]:
            self.fall("都落 after a foul" if self.fouled else "都落")

    def fall(self, why):
        if self.tycoon is not None and self.hands[self.tycoon]:
            self.seen[why] += 1
            self.hands[self.tycoon] = []
            self.fallen.append(self.tycoon)

    # What the lockstep driver asks of a referee.

    def held(self):
        return dict(enumerate(self.hands))

    def choose(self, seat, kind, legal, rng):
        """Favour big plays and locks; half the time leave the jokers' reading to the default."""
        if kind not in ("play", "counter"):
            move = rng.choice(legal)
            return move, " ".join(move)
        move = rng.choices(legal, [self.appeal(move) for move in legal])[0]
        if move == PASS or "JK" not in self.offer[move].cards or rng.random() < 0.5:
            return move, " ".join(rng.sample(move, len(move)))
        cards = sorted(self.offer[move].cards)
        readings = [self.offer[m] for m in legal if m != PASS]
        readings = [play for play in readings if sorted(play.cards) == cards]
        self.seen["default reading among several"] += len(readings) > 1
        best = max(readings, key=lambda play: (play.shape == "set", self.strength(play)))
        return best.words, " ".join(cards)

    def appeal(self, move):
        if move == PASS:
            return 0.4
        play = self.offer[move]
        locks = self.top and play.suits == self.top.suits
        return 2 ** len(move) * (3 if locks else 1) / 4 ** play.cards.count("JK")

    def wrong_move(self, seat, kind, legal, rng):
        if kind in ("play", "counter"):
            wrong = [m for m in [*self.offer, PASS] if m not in legal and "JK" not in m]
            return wrong and " ".join(rng.choice(wrong))


def random_deal(players, jokers, rng):
    """A whole deck now and then; mostly a few cards from a few ranks or suits."""
    if rng.random() < 0.05:
        cards = DECK + ["JK"] * jokers
        rng.shuffle(cards)
        return [" ".join(cards[seat::players]) for seat in range(players)]
    if rng.random() < 0.15:
        rest = rng.sample([card for card in DECK if card[0] != "S"], 3 * players)
        long_run = ["S" + rank for rank in REAL[rng.randint(1, 2) : rng.randint(11, 12)]]
        hands = [long_run + ["JK"] * min(jokers, 1)] + [rest[s::players] for s in range(1, players)]
        return [" ".join(hand) for hand in rng.sample(hands, players)]
    ranks, suits = rng.choice(
        [
            (rng.sample(REAL, rng.randint(3, 6)), "SHDC"),
            (REAL, rng.sample("SHDC", rng.randint(1, 2))),
            (REAL[rng.randint(0, 5) :][:7], "SHD"),
            (["5", "8", "3", "9", "7"], "SHDC"),
        ]
    )
    cards = [suit + rank for rank in ranks for suit in suits]
    if len(suits) == 2 or rng.random() < 0.3:
        cards.sort(key=lambda card: card[0] if len(ranks) > 6 else card[1:])
    else:
        rng.shuffle(cards)
    for extra in ["JK"] * jokers + ["S3"] * ("S3" not in cards):
        cards.insert(rng.randrange(len(cards)), extra)
    cuts = [0, *sorted(rng.sample(range(1, len(cards)), players - 1)), len(cards)]
    hands = [" ".join(cards[cuts[seat] : cuts[seat + 1]][:13]) for seat in range(players)]
    return rng.sample(hands, players)


def random_start(jokers, rng):
    players, rounds = rng.randint(3, 6), rng.randint(1, 3)
    hands, *deals = [random_deal(players, jokers, rng) for _ in range(rounds)]
    start = {"hands": hands, "deals": deals, "rounds": rounds}
    if rng.random() < 0.7:
        start["previous"] = rng.sample(range(players), players)
    if rng.random() < 0.5:
        start["lead"] = rng.randrange(players)
    if rng.random() < 0.4:
        start["phase"] = "play"
    return start
