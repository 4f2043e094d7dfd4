from jinja2 import DictLoader, Environment

from app.render.compiled_templates import CompiledTemplates
from app.render.environment import _environment


def drawn(folder, source):
    """As after a start. Also whether it had to be compiled."""
    compiled, sources = CompiledTemplates(), []
    compiled.keep_in(folder)
    environment = Environment(loader=DictLoader({"page": source}), bytecode_cache=compiled)
    environment.preprocess = lambda source, *_: sources.append(source) or source
    return environment.get_template("page").render(), bool(sources)


def test_a_template_is_compiled_again_only_if_it_changed_or_its_file_is_spoilt(tmp_path):
    assert [drawn(tmp_path, text) for text in ("one", "one", "two")] == [("one", True), ("one", False), ("two", True)]
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:20])
    assert drawn(tmp_path, "two") == ("two", True)
    assert drawn(file / "no folder", "two") == ("two", True)


def test_no_filter_can_leave_one_languages_words_in_the_shared_code():
    english, russian = _environment("en").filters, _environment("ru").filters
    own = [name for name in english if english[name] is not russian[name]]
    assert "term" in own
    assert [name for name in own if not hasattr(english[name], "jinja_pass_arg")] == []
