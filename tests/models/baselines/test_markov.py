import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM

from models.baselines.hhmm import Hhmm, stacked
from models.baselines.markov import Chain
from models.baselines.mhmm import Mhmm
from tests.lettered_days import LETTERS, days_of, odds_of_last

MINUTES = {"minutes": np.ones((len(LETTERS), 24))}
# The symbols are the six letters, an unknown activity, and the beginning of the day.
TWO_STATES = Chain(
    np.array([[0.2, 0.8], [0.6, 0.4]]),
    np.array([[0.7, 0.1, 0.1, 0, 0, 0, 0, 0.1], [0.1, 0.5, 0.3, 0, 0, 0, 0, 0.1]]) + 1e-15,
)


def test_mhmm_worked_example():
    # The beginning leaves scores of .06 and .08. Then "a" gives .08 × .6 × .7 against .06 × .8 × .1, so the
    # state is the first, and the next emits .2 × (.7, .1, .1) + .8 × (.1, .5, .3).
    odds = odds_of_last(Mhmm(TWO_STATES._asdict() | MINUTES), "aa")
    assert [odds[letter] for letter in "abc"] == pytest.approx(np.array([0.22, 0.42, 0.26]) / 0.9)


def test_hhmm_worked_example():
    # As above, "a" belongs to the first state and the beginning to the second. The first state's own HMM,
    # having emitted "a", must emit "c". The second's has one state, which emits "b" at .9.
    first = Chain(np.array([[0, 1], [1, 0]]) + 1e-15, np.eye(8)[[0, 2]] + 1e-15)
    second = Chain(np.ones((1, 1)), np.array([[0, 0.9, 0, 0, 0, 0, 0, 0.1]]) + 1e-15)
    odds = odds_of_last(hierarchy(TWO_STATES, [first, second]), "aa")
    assert [odds["b"], odds["c"]] == pytest.approx(np.array([0.8 * 0.9, 0.2]) / 0.92)


def hierarchy(primary, secondaries):
    stack = {f"secondary.{name}": array for name, array in stacked(secondaries)._asdict().items()}
    return Hhmm(primary._asdict() | stack | MINUTES)


def viterbi(chain, symbols):
    hmm = CategoricalHMM(len(chain.transitions))
    hmm.transmat_, hmm.emissionprob_ = chain
    hmm.startprob_ = chain.transitions.max(axis=0) / chain.transitions.max(axis=0).sum()
    return hmm.predict(symbols[:, None])


def following(chain, symbols):
    return chain.transitions[viterbi(chain, symbols)[-1]] if len(symbols) else chain.transitions.mean(axis=0)


def test_stepwise_decoding_agrees_with_decoding_each_day_afresh():
    random = np.random.default_rng(0)
    primary, *secondaries = (
        Chain(random.dirichlet(np.ones(states), states), random.dirichlet(np.ones(8), states))
        for states in (3, 2, 4, 3)
    )
    for _ in range(25):
        # No letter repeats, as paths could then tie, and hmmlearn picks one where we share.
        day = "".join(random.permutation(list(LETTERS))[: random.integers(1, 7)])
        symbols = np.array([7, *map(LETTERS.index, day)])
        states = viterbi(primary, symbols)
        within = [following(c, symbols[states == state]) @ c.emissions for state, c in enumerate(secondaries)]
        for model, emissions in (
            (Mhmm(primary._asdict() | MINUTES), primary.emissions),
            (hierarchy(primary, secondaries), np.array(within)),
        ):
            expected = (following(primary, symbols) @ emissions)[:6]
            assert list(odds_of_last(model, f"{day}a").values()) == pytest.approx(expected / expected.sum())


@pytest.mark.parametrize("kind", [Mhmm, Hhmm])
def test_a_fixed_routine_is_learnt(kind):
    odds = kind.trained(days_of(*["abcd"] * 10)).predict(days_of("abcd")).odds
    assert odds.diagonal().min() > 0.8
