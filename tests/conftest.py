import pytest

import steerbook as sb


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory):
    import tiny

    folder = tmp_path_factory.mktemp("tiny")
    for name, config in tiny.CONFIGS.items():
        tiny.save_model(config(), folder / name)
    tiny.save_sae(folder / "sae")
    return folder


@pytest.fixture(scope="session")
def lab(tiny_folder):
    """A tiny Llama with an SAE at layer 1."""
    return sb.load(model=tiny_folder / "llama", sae=tiny_folder / "sae", device="cpu")


@pytest.fixture
def run(tmp_path, monkeypatch):
    from steerbook.records.run import Run

    monkeypatch.setenv("STEERBOOK_OUTPUT", str(tmp_path))
    return Run(profile="tiny", size="smoke", run="test", seed=0, device="cpu")
