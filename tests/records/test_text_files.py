"""Text and CSV files as editors and spreadsheets save them."""

import codecs
import unicodedata

import pytest

from steerbook.records.schema import Frozen, Texts, validated
from steerbook.records.text_files import read_columns, read_text

TEXTS = ("no", "007", "Café, s'il vous plaît", 'She said "=1+1"')


class Listed(Frozen):
    lines: Texts


def lines_of(path):
    return validated(path.with_name("mine.yaml"), Listed, {"lines": path.name}).lines


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", 'no\n007\nCafé, s\'il vous plaît\nShe said "=1+1"\n'),
        ("a.TXT", '\nno  \n\n007\nCafé, s\'il\u00a0vous plaît\n \nShe said "=1+1"'),
        ("a.csv", 'text\nno\n007\n"Café, s\'il vous plaît"\n"She said ""=1+1"""\n'),
        ("a.csv", 'Text\nno\n007\nCafé, s\'il vous plaît\n"She said ""=1+1"""\n'),
        ("a.csv", 'Id; TEXT ;\n1;no;\n;;\n2;007;\n3;Café, s\'il vous plaît;\n4;"She said ""=1+1""";\n;;\n'),
        ("a.tsv", 'id\ttext\n1\tno\n2\t007\n3\tCafé, s\'il vous plaît\n4\t"She said ""=1+1"""\n'),
    ],
)
def test_each_way_of_saving_gives_the_same_texts(tmp_path, name, text):
    windows = codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()
    for content in (text.encode(), windows, unicodedata.normalize("NFD", text).encode()):
        (tmp_path / name).write_bytes(content)
        assert lines_of(tmp_path / name) == TEXTS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("label,text\na,Café".encode("cp1252"), "not UTF-8.*Save it as UTF-8"),
        ("label,text\na,b".encode("utf-16"), "as UTF-16 does"),
        (b"kind,text\na,b", "needs one column named 'label'"),
        (b"label,text\na,one, two", "line 2.*in quotes"),
        (b"label,text\na,b\n,c", "line 3.*Fill in"),
        (b'label,text\na,"open', "quotation marks"),
        (b"", "needs one column"),
    ],
)
def test_a_file_that_cannot_be_read_whole_names_the_cause(tmp_path, content, message):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(ValueError, match=rf"a\.csv.*{message}"):
        read_columns(tmp_path / "a.csv", ["label", "text"])


def test_a_passed_limit_or_a_missing_file_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("x" * 20_001)
    with pytest.raises(ValueError, match="20,001 characters, and the limit is 20,000"):
        lines_of(tmp_path / "a.txt")
    with pytest.raises(ValueError, match=r"mine\.yaml: lines: Cannot read .*b\.txt .*Check the path\.$"):
        lines_of(tmp_path / "b.txt")
    with pytest.raises(ValueError, match="20,001 bytes, and the limit is 100"):
        read_text(tmp_path / "a.txt", 100)
