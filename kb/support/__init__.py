"""Plumbing: files, downloads, pretrained vectors, progress and errors."""
