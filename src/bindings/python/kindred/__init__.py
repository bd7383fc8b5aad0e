"""A roguelike's world: entities that inherit from prototypes, read from data and saved as JSON."""
from ._calls import string as _string
from ._native import lib as _lib
from .behaviour import Visit
from .components import Component
from .entities import Entity, Place
from .errors import Diagnostic, Error, Missing
from .prototypes import Prototype
from .saves import SavedWorld, SaveInfo, Source, peek
from .types import Member, Type
from .values import Dice, Record
from .world import World

__version__ = _string(_lib.kin_version())
__all__ = ["Component", "Diagnostic", "Dice", "Entity", "Error", "Member", "Missing", "Place",
           "Prototype", "Record", "SaveInfo", "SavedWorld", "Source", "Type", "Visit", "World",
           "peek"]
