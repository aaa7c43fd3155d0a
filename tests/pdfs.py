"""What a reader finds in a PDF."""

import io

from pypdf import PdfReader


def page_texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def read_pdf(pdf):
    """All of its text, and how many pictures it has."""
    return " ".join(page_texts(pdf)), sum(len(page.images) for page in PdfReader(io.BytesIO(pdf)).pages)
