"""The readers and writers that pause, each run to its end."""

from touban.progress import finish
from touban.saves import files, importing, incoming
from touban.saves.rows import kq_map, workbooks, writing


def _finished(work):
    return lambda *arguments, **options: finish(work(*arguments, **options))


add_extras = _finished(importing.add_extras)
preview = _finished(importing.preview)
read_contents = _finished(files.read_contents)
read_map = _finished(kq_map.read_map)
read_text = _finished(incoming.read_text)
read_upload = _finished(incoming.read_upload)
read_uploads = _finished(incoming.read_uploads)
write_parts = _finished(files.write_parts)
write_rows = _finished(writing.write_rows)
write_workbook = _finished(workbooks.write_workbook)


def write_everything(library):
    return finish(files.write_everything(library)).decode()
