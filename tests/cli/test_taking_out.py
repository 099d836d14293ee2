import stat

import pytest

from support.command import perdure, refusal, serving


@pytest.mark.slow
def test_export_import_backup_forget_and_restore(tmp_path):
    old, new, file = (
        ("--data-dir", tmp_path / "old"),
        ("--data-dir", tmp_path / "new"),
        tmp_path / "out.jsonl",
    )
    assert "no store" in refusal(perdure("export", file, *old))
    perdure("say", "I owe Bram 900 euros.", *old)
    assert perdure("export", file, *old).returncode == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "Imported 2 messages" in perdure("import", file, *new).stdout
    assert "- I owe Bram 900 euros." in perdure("export", "-", "--markdown", *new).stdout

    backup = perdure("backup", *old).stdout.strip()
    assert backup in perdure("forget", "bram", "--yes", *old).stderr
    with serving("serve", *old):
        assert "in use" in refusal(perdure("restore", "--yes", *old))
    assert "is kept as" in perdure("restore", backup, "--yes", *old).stderr
    assert "Bram" in perdure("export", "-", *old).stdout
