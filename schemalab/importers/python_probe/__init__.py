"""Reads the tools of live Python objects.

This package also runs in the user's interpreter, where Schema Lab is not installed. So it imports only itself and the
standard library of Python 3.10, and a framework only once it has met one of that framework's objects.
"""
