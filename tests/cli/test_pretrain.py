from dataclasses import replace

import numpy as np
import pytest

from models import kind_guess_training
from models.habit import pretrain as habit
from models.population import pretrain as population
from models.shipped import SHIPPED, load_shipped
from tests.surveys import WORKDAY, write_survey, write_year


@pytest.fixture
def atus(tmp_path, monkeypatch):
    monkeypatch.setattr(population, "RECIPE", replace(population.RECIPE, epochs=1))
    monkeypatch.setattr(kind_guess_training, "PEOPLE", 3)
    monkeypatch.setattr(habit, "RECIPE", habit.Recipe(people=2, steps=5))
    (tmp_path / "atus").mkdir()
    return write_survey(tmp_path / "atus")


def test_it_rebuilds_every_shipped_file_in_the_shipped_shapes(daycast, atus, tmp_path):
    daycast(f"pretrain {atus} --to {tmp_path / 'new'}")
    shipped = sorted(SHIPPED.glob("*.safetensors"))
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == [path.name for path in shipped]
    assert sum(path.stat().st_size for path in shipped) < 500_000
    for path in shipped:
        old, new = load_shipped(path.stem), load_shipped(path.stem, tmp_path / "new")
        assert {key: new[key].shape for key in new} == {key: old[key].shape for key in old}
        assert all(np.isfinite(values).all() for values in new.values())


def test_the_seed_decides_the_weights(daycast, atus, tmp_path):
    def built(seed):
        daycast(f"pretrain {atus} --only habit --seed {seed} --to {tmp_path / 'new'}")
        return (tmp_path / "new" / "habit.safetensors").read_bytes()

    assert built(1) == built(1) != built(2)


def test_a_folder_without_enough_of_the_survey_is_refused_at_once(daycast, tmp_path):
    line = f"pretrain {tmp_path} --to {tmp_path / 'new'}"
    assert "no ATUS activity file" in daycast(line, fails=True)
    write_year(tmp_path, [{"diary": WORKDAY}])
    assert "weekdays and weekends" in daycast(line, fails=True)
    assert not (tmp_path / "new").exists()
