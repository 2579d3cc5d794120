package io.cairn.catalog.search;

/** A word in its folded form, and where it stands in the text it came from. */
record Word(String text, int start, int end) {
    /** Where a prefix of the folded form ends in the original; the whole word if folding changed its length. */
    int endOfPrefix(int length) {
        return text.length() == end - start ? start + length : end;
    }
}
