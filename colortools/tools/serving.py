"""The checks of the settings that go with --server, in every tool that has it."""

from typing import Annotated

from colortools.errors import SettingError
from colortools.tools.settings import Between

Parallel = Annotated[int, Between(1, 256)]
Timeout = Annotated[float, Between(0.01, 86_400)]
Temperature = Annotated[float, Between(0, 2)]


def refuse_local_settings(dtype: str, **settings: object) -> None:
    """Refuse the settings that only a model on this machine can obey. None means not given."""
    flags = [f"--{key}" for key, value in settings.items() if value is not None]
    if dtype != "float32":
        flags.append("--dtype")
    if flags:
        raise SettingError(f"a server decides how its model runs; leave out {' and '.join(flags)}")
