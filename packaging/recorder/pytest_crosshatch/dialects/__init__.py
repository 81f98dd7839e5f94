"""All that is true of only one project. The rest of the recorder names none."""

from .array_api import ArrayApi
from .dialect import Dialect
from .jax import Jax
from .pytorch.dialect import PyTorch

DIALECTS: tuple[Dialect, ...] = (PyTorch(), Jax(), ArrayApi())
