package io.cairn.catalog.search;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.util.BytesRefBuilder;

/** The terms of one document, as a token stream that is filled again for the next. */
final class TermList extends TokenStream {
    private final BytesTermAttribute attribute = addAttribute(BytesTermAttribute.class);
    private final BytesRefBuilder bytes = new BytesRefBuilder();
    private final List<String> terms = new ArrayList<>();
    private int next;

    void clear() {
        terms.clear();
    }

    void add(TermKind kind, String text) {
        terms.add(kind.encode(text));
    }

    void addAll(TermKind kind, List<String> texts) {
        for (String text : texts) {
            add(kind, text);
        }
    }

    @Override
    public void reset() {
        next = 0;
    }

    @Override
    public boolean incrementToken() {
        if (next == terms.size()) {
            return false;
        }
        clearAttributes();
        bytes.copyChars(terms.get(next++));
        attribute.setBytesRef(bytes.get());
        return true;
    }
}
