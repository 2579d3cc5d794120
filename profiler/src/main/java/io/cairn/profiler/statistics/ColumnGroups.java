package io.cairn.profiler.statistics;

import io.cairn.core.CairnException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Works through a table's columns in groups, and keeps a column that cannot be read from failing the others. */
final class ColumnGroups {
    private static final int SIZE = 100;

    private ColumnGroups() {}

    /** A group that fails is halved and tried again, until the columns that are to blame stand alone. */
    static <T> void forEach(List<T> columns, Consumer<List<T>> work, BiConsumer<T, CairnException> onFailure) {
        forEach(columns, SIZE, work, onFailure);
    }

    static <T> void forEach(
            List<T> columns, int maxSize, Consumer<List<T>> work, BiConsumer<T, CairnException> onFailure) {
        int size = Math.min(SIZE, maxSize);
        for (int start = 0; start < columns.size(); start += size) {
            attempt(columns.subList(start, Math.min(columns.size(), start + size)), work, onFailure);
        }
    }

    private static <T> void attempt(List<T> group, Consumer<List<T>> work, BiConsumer<T, CairnException> onFailure) {
        try {
            work.accept(group);
        } catch (CairnException e) {
            if (!SourceTable.mayBeOneColumn(e)) {
                throw e;
            }
            if (group.size() == 1) {
                onFailure.accept(group.get(0), e);
            } else {
                attempt(group.subList(0, group.size() / 2), work, onFailure);
                attempt(group.subList(group.size() / 2, group.size()), work, onFailure);
            }
        }
    }
}
