package io.cairn.connectors.load;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.Optional;

/** One load's write. Readers of the target see nothing of it before {@link #commit}. Used by one thread. */
public interface LoadWriter extends AutoCloseable {
    /** What {@link #copyFrom} moved. */
    record Copied(long rows, long bytes) {}

    /**
     * Takes rows. The batch is closed after the call; {@link Batch#take} keeps it longer.
     *
     * @param table an index into {@link Write#tables}
     * @throws CairnException from {@link Batch#failure}, for a value that the system cannot hold
     */
    void write(int table, Batch batch);

    /**
     * Moves all of a scan's rows to the main table by a way that needs no batches, if there is one for this source.
     * Offered only when values pass unchanged and the scan's columns are the table's, in order.
     *
     * @return empty, having done nothing, to be sent batches
     */
    default Optional<Copied> copyFrom(LoadSource source, Scan scan) {
        return Optional.empty();
    }

    /**
     * Makes the rows, the schema changes and the state visible, all or none, provided that the pipeline's saved
     * sequence is still {@link Write#previousSequence}. A replace that was sent no rows empties the table.
     *
     * <p>It fails with {@link ErrorCode#TARGET_CHANGED} if another load came between, and with {@link
     * ErrorCode#OUTCOME_UNKNOWN} if the commit was sent and no answer came; nothing that it may refer to may then be
     * cleaned up. Any other failure means that nothing was committed. So trouble after the commit, as in
     * maintenance, is a warning.
     *
     * @return the system's name for the new version of the table, such as a snapshot id, if it has one
     */
    Optional<String> commit(Commit commit);

    /** Abandons what was not committed. Never throws. */
    @Override
    void close();
}
