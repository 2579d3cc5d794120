package io.cairn.connectors.files;

/** Takes the rows of a text file, cell by cell. */
interface Cells {
    /** What the file itself says of a value. */
    enum Shape {
        /** Nothing, as in CSV. */
        UNTYPED,
        STRING,
        NUMBER,
        BOOLEAN,
        /** An object or an array, as JSON. */
        NESTED
    }

    /** A column that the file has even if it has no rows. */
    default void column(String name) {}

    /** A column that exists only if it turns out to have a value. */
    default void possibleColumn(String name) {}

    void cell(String column, String text, Shape shape);

    /** Says whether to go on. */
    boolean endRow();
}
