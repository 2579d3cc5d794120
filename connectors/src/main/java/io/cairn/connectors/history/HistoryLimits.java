package io.cairn.connectors.history;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The bounds that a user has put on the reading of query history. Null means none.
 *
 * @param days how far to look back
 * @param statements the most to read from one history in one crawl
 */
public record HistoryLimits(
        @Nullable Integer days, @Nullable Integer statements) {
    public static final HistoryLimits NONE = new HistoryLimits(null, null);

    public HistoryLimits {
        if ((days != null && days < 1) || (statements != null && statements < 1)) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, "A limit on query history must be 1 or more.");
        }
    }

    public HistoryRequest requestAfter(Map<String, String> positions) {
        return new HistoryRequest(
                positions,
                days == null ? null : Instant.now().minus(Duration.ofDays(days)),
                statements == null ? Long.MAX_VALUE : statements);
    }
}
