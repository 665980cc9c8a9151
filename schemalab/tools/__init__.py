"""Tools: reading any dialect, walking schemas, exporting and comparing."""

from schemalab.tools.reading import Toolset, read_tools
from schemalab.tools.tool import Tool

__all__ = ["Tool", "Toolset", "read_tools"]
