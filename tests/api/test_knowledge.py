from tests.library import RETURNS, ROUTER, answer, found


def test_a_folder_is_indexed_and_then_kept_in_step(server, api, tmp_path):
    folder = tmp_path / "help"
    (folder / "net").mkdir(parents=True)
    files = {"returns.md": RETURNS, "net/router.md": ROUTER, "old.txt": "Fax us.", "logo.png": "", "bad.pdf": "x"}
    for name, content in files.items():
        (folder / name).write_text(content)

    def add():
        options = "--prune", "--metadata", "region=eu", "--base-url", "https://example.com/"
        return server.command("knowledge", "add", folder, *options, space=api.space)

    first = add()
    assert first.returncode == 1 and "'help/bad.pdf' is refused" in first.stdout
    assert "1 refused, 3 indexed, 1 skipped" in first.stdout
    hit = answer(api, "E-4012", filter={"field": "region", "value": "eu"})["hits"][0]
    assert hit["citation"]["url"] == "https://example.com/help/net/router.md"

    (folder / "bad.pdf").unlink()
    (folder / "old.txt").unlink()
    (folder / "returns.md").write_text(RETURNS.replace("30", "60"))
    second = add()
    assert second.returncode == 0 and "1 indexed, 1 unchanged, 1 removed" in second.stdout
    assert set(found(api, "fax", minScore=0)) == {"help/returns.md", "help/net/router.md"}
