package io.cairn.connectors.load;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;

/** A value does not fit a type. Never holds the value; {@link Batch#failure} adds the row and the column. */
public final class ValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The problem is what follows "the value", such as "is not a date". */
    public ValueException(String problem) {
        super(problem, null, false, false);
    }

    /** The failure of a load at this value; rows count from 1. */
    public CairnException at(long row, String column) {
        return new CairnException(
                ErrorCode.INVALID_VALUE,
                "Row " + row + ", column '" + column + "': the value " + getMessage()
                        + ". Correct it at the source, or set type_hints or sql_exclude_columns.");
    }
}
