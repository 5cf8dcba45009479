"""The scorer that both questions use. It runs on NumPy arrays to forecast and on tensors to train."""

from models.forecaster import Weights
from models.population.network import Array

SCORERS = ("activity", "duration")


def shapes(each: int, shared: int, hidden: int, situation: int) -> dict[str, tuple[int, ...]]:
    return {
        "situation": (shared, situation),
        "situation_bias": (situation,),
        "hidden": (each, hidden),
        "hidden_bias": (hidden,),
        "shift": (situation, hidden),
        "out": (situation, hidden + each),
        "out_bias": (hidden + each,),
    }


def scores(w: dict[str, Array], each: Array, shared: Array) -> Array:
    """[moments, options] from `Features`. One set of weights scores every option, whatever its name.

    The situation, which includes how much evidence each table has, decides how far to trust each
    feature and each hidden unit.
    """
    moments, options, features = each.shape
    units = len(w["hidden_bias"])
    shared = (shared - w["shared_mean"]) * w["shared_scale"]
    situation = (shared @ w["situation"] + w["situation_bias"]).clip(min=0)  # [moments, situation]
    into = w["hidden"] * w["each_scale"][:, None]
    shift = situation @ w["shift"] + w["hidden_bias"] - w["each_mean"] @ into  # [moments, units]
    hidden = (each.reshape(-1, features) @ into).reshape(moments, options, units)
    hidden += shift[:, None]
    trust = (situation @ w["out"] + w["out_bias"])[..., None]  # [moments, units + features, 1]
    direct = each @ (trust[:, units:] * w["each_scale"][:, None])
    hidden = hidden + abs(hidden)  # Twice a ReLU, and several times as quick in NumPy.
    return (hidden @ trust[:, :units] / 2 + direct)[..., 0]


def joined(scorers: dict[str, Weights]) -> Weights:
    return {f"{scorer}.{name}": values for scorer in SCORERS for name, values in scorers[scorer].items()}


def by_scorer(weights: Weights) -> dict[str, Weights]:
    scorers: dict[str, Weights] = {scorer: {} for scorer in SCORERS}
    for key, values in weights.items():
        scorer, name = key.split(".")
        scorers[scorer][name] = values
    return scorers
