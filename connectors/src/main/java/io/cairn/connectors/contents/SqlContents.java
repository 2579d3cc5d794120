package io.cairn.connectors.contents;

import io.cairn.core.CairnException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A dataset whose source does the work of profiling, in SQL with common table expressions and window functions. */
public non-sealed interface SqlContents extends DatasetContents {
    ProfileDialect dialect();

    /** The dataset's name as SQL. */
    String table();

    /**
     * What follows FROM to read a random part of the rows, the same part each time if the engine can.
     *
     * @param percent a plain decimal number between 0 and 100
     * @param byBlocks whether the table is so large that whole blocks should be taken, so as not to read the others
     */
    String sampledTable(String percent, boolean byBlocks);

    /** If the engine has them, profiles use these in place of exact figures, which take many passes over the rows. */
    default Optional<Approximations> approximations() {
        return Optional.empty();
    }

    /** An aggregate over the table whose value changes whenever a row does, if the source has one. */
    default Optional<String> fingerprint() {
        return Optional.empty();
    }

    /**
     * Runs a query that only reads, and hands over each row as text. The session stays usable after a failure.
     *
     * @throws CairnException with {@code SOURCE_TIMEOUT} after the query has been cancelled for passing the limit;
     *     neither its message nor its cause holds a value from the source
     */
    void query(String sql, Duration limit, Consumer<List<@Nullable String>> rows);
}
