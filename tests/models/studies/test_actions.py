import pytest

from models.progress import silent
from models.studies import actions
from models.studies.report import StudyError
from tests.actions import simulated, train_briefly


def test_the_papers_experiments_run_on_simulated_and_real_logs(monkeypatch):
    monkeypatch.setattr(actions, "RUNS", 1)
    monkeypatch.setattr(actions, "CLUSTERS", (2, 20))
    monkeypatch.setattr("models.actions.paper.hmm.ROUNDS", 2)
    monkeypatch.setattr("models.actions.tasks.clusters.RUNS", 1)
    data = actions.study_actions({"home": actions.Log(simulated(25, noise=3))}, ["paper"], 0, silent).data
    assert list(data["figure-2"]) == ["100", "200", "300", "400", "500"]
    assert data["figure-1"]["900"]["markov top 5"] > data["figure-1"]["100"]["markov top 5"]
    assert data["table-1"]["600"]["simulated"] > data["table-1"]["100"]["simulated"]
    assert data["clusters"]["20"]["seeded-hmm, simulated"] > data["clusters"]["2"]["seeded-hmm, simulated"]


def test_every_model_is_compared_and_suggestions_are_scored(monkeypatch):
    train_briefly(monkeypatch)
    monkeypatch.setattr(actions, "MODELS", ["markov", "task-markov"])
    monkeypatch.setattr("models.actions.tasks.clusters.RUNS", 1)
    data = actions.study_actions({}, ["models", "suggestions"], 0, silent).data
    assert data["models"]["task-markov"]["top 1"] > data["models"]["task-markov, one task"]["top 1"]
    assert data["models"]["scorer, told the task"]["top 1"] > data["models"]["markov"]["top 1"]
    assert data["suggestions"]["simulated"]["% right"] > 90


def test_a_short_log_is_refused():
    with pytest.raises(StudyError, match="home has fewer than 700"):
        actions.study_actions({"home": actions.Log(simulated(2))}, ["paper"], 0, silent)
