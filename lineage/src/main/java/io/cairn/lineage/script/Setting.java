package io.cairn.lineage.script;

/** Where a piece of SQL stands, as far as that changes its meaning. */
public enum Setting {
    SCRIPT,
    /** In a procedural block, where SELECT INTO fills variables. */
    BLOCK,
    /** A condition, assignment or declaration, of which only the queries matter. */
    FRAGMENT
}
