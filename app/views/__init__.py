"""Shapes what a seat knows into typed views: the only door out. Pure.

A view is built up from fields that its reader may have, never by taking fields away from the state.
"""
