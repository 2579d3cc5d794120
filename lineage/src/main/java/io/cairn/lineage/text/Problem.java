package io.cairn.lineage.text;

/** Why a statement was not fully understood. The phrases are fixed, so that they group well and leak nothing. */
public enum Problem {
    TOO_LARGE("the statement is longer than 8 million characters"),
    TOO_DEEP("the statement is nested more than 1000 levels deep"),
    TOO_COMPLEX("the statement expands to too many columns"),
    UNTERMINATED("a quote or comment is not closed"),
    UNBALANCED("brackets do not match"),
    UNKNOWN_STATEMENT("not a known kind of statement"),
    STATEMENT_SYNTAX("the statement's clauses were not understood"),
    QUERY_SYNTAX("a query was not understood, so only its tables are reported"),
    EXPRESSION_SYNTAX("an expression was not understood"),
    DYNAMIC_SQL("SQL or a name is built at run time"),
    FOREIGN_LANGUAGE("the procedure is not written in SQL"),
    UNKNOWN_COLUMN("a column belongs to none of the tables in scope"),
    INTERNAL("internal error");

    private final String phrase;

    Problem(String phrase) {
        this.phrase = phrase;
    }

    public String phrase() {
        return phrase;
    }
}
