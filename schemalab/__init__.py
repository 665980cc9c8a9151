"""Schema Lab: does this schema make the model call my tool correctly, and if not, what should change?"""

__version__ = "0.1.0"
