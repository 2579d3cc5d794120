package io.cairn.connectors.logfiles;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One way of writing a log. Not thread-safe. */
interface Layout {
    /** A server may write the same statements in several layouts at once, so each is a witness of its own. */
    String witness();

    /**
     * Reads one record, and tells what it holds.
     *
     * @return the record's last line; null at the end of the file, where a half-written record is left unread
     */
    @Nullable
    Line read(Lines lines, Records records) throws IOException;
}
