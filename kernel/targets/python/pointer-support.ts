// What pointers and texts need in Python. A pointer is a list, and an offset beside it if it moves.
import { UNRELATED_POINTERS } from '../../core/faults.ts';

type Name =
  | ('inside' | 'NULL' | 'Cells' | 'whole' | 'distance' | 'place_of')
  | ('string' | 'Text' | 'strlen');

/** `hasRows` says that some pointer sees the cells of a list of rows. */
export function pointerSupport(checked: boolean, hasRows: boolean): Record<Name, string> {
  return {
    inside: `
def $inside(index, name, length):
    """Only the lowest 32 bits of an index count."""
    if not 0 <= $wrap(index) < length:
        raise $out_of_bounds($wrap(index), name, length)
    return $wrap(index)`,
    NULL: `
$NULL = ${checked ? '$Array("NULL", [])' : '[]'}`,
    Cells: `
class $Cells:
    """The cells of a list of rows, as one list."""

    def __init__(self, rows):
        self.rows = rows
        self.width = len(rows[0]) if rows else 0

    def find(self, index):${checked ? '\n        index = $inside(index, self.rows.name, len(self.rows) * self.width)' : ''}
        return divmod(index, self.width)

    def __getitem__(self, index):
        row, column = self.find(index)
        return self.rows[row][column]

    def __setitem__(self, index, value):
        row, column = self.find(index)
        self.rows[row][column] = value`,
    whole: `
def $whole(cells):
    return cells.rows if isinstance(cells, $Cells) else cells`,
    distance: `
def $distance(first, second):
    """From the start of one pointer's array to that of another's, which has to be the same."""
    if ${hasRows ? '$whole(first) is not $whole(second)' : 'first is not second'}:
        raise Fault("${UNRELATED_POINTERS}")
    return 0`,
    place_of: `
def $place_of(fault, sketch):
    """The last line of the sketch that the run came to."""
    place = ""
    for call, line in traceback.walk_tb(fault.__traceback__):
        if call.f_globals is $place_of.__globals__ and line in $LINES:
            place = f"{sketch}:{$LINES[line]}: "
    return place`,
    string: `
@functools.lru_cache(maxsize=None)
def $string(text):
    """The array of a string literal: its chars, which are signed, and then a zero."""
    return $array("text", [len(text) + 1], [$signed(byte, 8) for byte in text])`,
    Text: `
class $Text:
    """The chars of an array up to a zero. They are read only when their bytes are asked for."""

    def __init__(self, cells, start=0, most=math.inf):
        self.cells, self.start, self.most = cells, start, most

    def __bytes__(self):
        found = []
        while len(found) < self.most and self.cells[self.start + len(found)]:
            found.append(self.cells[self.start + len(found)] & 0xFF)
        return bytes(found)`,
    strlen: `
def $strlen(text):
    return len(bytes(text))`,
  };
}
