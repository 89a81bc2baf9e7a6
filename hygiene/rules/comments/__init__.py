"""Rules about suppression comments."""

from hygiene.rules.comments import unknown_suppression as unknown_suppression
from hygiene.rules.comments import unused_suppression as unused_suppression
