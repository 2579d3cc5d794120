package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.ProfileDialect;
import io.cairn.connectors.contents.SqlContents;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one way by which queries reach a table: marked as Cairn's, and charged to its budget. */
record SourceTable(SqlContents contents, TimeBudget budget) {
    /** Lets the source's owners, and Cairn's own usage figures, tell these queries from users'. */
    private static final String MARK = "/* cairn */ ";

    ProfileDialect dialect() {
        return contents.dialect();
    }

    /** What follows FROM to read about this many of the rows. */
    String from(RowCount count, long wanted) {
        if (count.rows() <= wanted) {
            return contents.table();
        }
        BigDecimal percent = new BigDecimal(100 * count.fraction(wanted), new MathContext(6));
        return contents.sampledTable(percent.toPlainString(), !count.exact());
    }

    /** Returns the number of rows. */
    int query(String sql, Consumer<List<@Nullable String>> rows) {
        return budget.spend(limit -> {
            AtomicInteger count = new AtomicInteger();
            contents.query(MARK + sql, limit, rows.andThen(row -> count.incrementAndGet()));
            return count.get();
        });
    }

    /** Whether one column may be to blame, so that the others are worth another try. */
    static boolean mayBeOneColumn(CairnException failure) {
        return failure.code() != ErrorCode.SOURCE_TIMEOUT && failure.code() != ErrorCode.SOURCE_UNREACHABLE;
    }
}
