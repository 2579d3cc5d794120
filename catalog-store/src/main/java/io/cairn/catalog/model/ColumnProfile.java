package io.cairn.catalog.model;

import org.jspecify.annotations.Nullable;

/**
 * One measurement of a column.
 *
 * @param dataset the measurement that it is part of
 * @param withheld why it has counts only, if a rule says so
 * @param problem why figures are missing, if the source failed to give them
 */
public record ColumnProfile(
        long columnId,
        DatasetProfile dataset,
        @Nullable Long nullCount,
        @Nullable Long distinctCount,
        @Nullable Withheld withheld,
        @Nullable String problem,
        Figures figures) {

    /** Why no value of a column is kept. */
    public enum Withheld {
        /** It, or a field in it, has or had a sensitive tag. */
        SENSITIVE,
        /** The classifier did not see its values. */
        UNCHECKED,
        /** It left the source, so a later tag could no longer reach it through lineage. */
        RETIRED,
        /** Its values are stored, but an admin has hidden them from viewers. */
        HIDDEN
    }

    /** False if the column was seen to hold nothing but nulls. */
    public boolean mayHaveValues() {
        return nullCount == null || nullCount < dataset.rowCount();
    }

    /** This profile with its counts only. */
    public ColumnProfile withholding(Withheld reason) {
        return new ColumnProfile(columnId, dataset, nullCount, distinctCount, reason, problem, Figures.NONE);
    }
}
