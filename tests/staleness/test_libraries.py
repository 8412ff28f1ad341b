from importlib import metadata

from packaging.utils import canonicalize_name

from mirrorlab.staleness.libraries import Libraries


def test_every_installed_module_has_the_version_that_python_gives_it():
    libraries = Libraries()
    for module, names in metadata.packages_distributions().items():
        if module.isidentifier():
            expected = {canonicalize_name(name): metadata.version(name) for name in names}
            assert expected.items() <= libraries.versions([module]).items()


def test_what_a_library_needs_counts_and_its_extras_do_not(tmp_path, monkeypatch):
    (about := tmp_path / "My_Lib-2.0.dist-info").mkdir()
    (about / "RECORD").write_text("mine/__init__.py,,\n")
    (about / "METADATA").write_text(
        "Name: My_Lib\nVersion: 2.0\n"
        "Requires-Dist: Not_There>=1\n"
        'Requires-Dist: pandas; extra == "all"\n'
        'Requires-Dist: either; python_version > "3" or extra == "all"\n'
        'Requires-Dist: ancient; python_version < "3"\n'
        "\nVersion: the description goes on here\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    found = Libraries().versions(["mine"])
    del found["python"]
    assert found == {"my-lib": "2.0", "not-there": "absent", "either": "absent"}
