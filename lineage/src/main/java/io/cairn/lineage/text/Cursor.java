package io.cairn.lineage.text;

import io.cairn.lineage.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Reads a range of a statement's tokens from left to right. A group is a pair of brackets, or CASE to END. */
public final class Cursor {
    private final SqlText text;
    private final int end;
    private int position;

    Cursor(SqlText text, int position, int end) {
        this.text = text;
        this.position = position;
        this.end = end;
    }

    public Dialect dialect() {
        return text.dialect();
    }

    public boolean has(Feature feature) {
        return feature.in(text.dialect());
    }

    public int position() {
        return position;
    }

    public boolean atEnd() {
        return position >= end;
    }

    public int remaining() {
        return end - position;
    }

    public Token peek() {
        return peek(0);
    }

    /** A token ahead, or behind if negative. Past the range's end, a token that matches nothing. */
    public Token peek(int offset) {
        return position + offset < end ? text.token(position + offset) : Token.NONE;
    }

    public boolean at(String word) {
        return peek().is(word);
    }

    /** Whether these words come next, in this order. */
    public boolean at(String... words) {
        for (int offset = 0; offset < words.length; offset++) {
            if (!peek(offset).is(words[offset])) {
                return false;
            }
        }
        return true;
    }

    public boolean atAny(Set<String> words) {
        return peek().isIn(words);
    }

    public boolean atGroup() {
        return !atEnd() && text.brackets().closerOf(position) > position;
    }

    public boolean accept(String word) {
        return advanceIf(at(word), 1);
    }

    public boolean accept(String... words) {
        return advanceIf(at(words), words.length);
    }

    public boolean acceptAny(Set<String> words) {
        return advanceIf(atAny(words), 1);
    }

    /** Moves past any run of these words. */
    public void skipAll(Set<String> words) {
        while (atAny(words)) {
            position++;
        }
    }

    public void expect(String word) {
        if (!accept(word)) {
            throw new Unreadable();
        }
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw new Unreadable();
        }
    }

    public Token next() {
        Token token = peek();
        advance(1);
        return token;
    }

    public void advance(int tokens) {
        position = Math.min(end, position + tokens);
    }

    /** Moves past one token or one whole group. */
    public void skip() {
        if (!atEnd()) {
            position = Math.min(end, text.brackets().closerOf(position) + 1);
        }
    }

    /** Moves past parentheses, if they come next. */
    public void skipParentheses() {
        if (at("(")) {
            skip();
        }
    }

    /** Moves past the group that opens here, and returns its inside. */
    public Cursor group() {
        Cursor inside = inside();
        skip();
        return inside;
    }

    /** The inside of the group that opens here, without moving. */
    public Cursor inside() {
        if (!atGroup()) {
            throw new Unreadable();
        }
        return new Cursor(text, position + 1, text.brackets().closerOf(position));
    }

    /** What follows the next token or group, without moving. */
    public Cursor following() {
        Cursor following = copy();
        following.skip();
        return following;
    }

    /** Moves to the first place outside any group where the test holds, or to the end, and returns what it passed. */
    public Cursor until(Predicate<Cursor> stop) {
        int start = position;
        while (!atEnd() && !stop.test(this)) {
            skip();
        }
        return new Cursor(text, start, position);
    }

    public Cursor until(String word) {
        return until(cursor -> cursor.at(word));
    }

    public Cursor untilAny(Set<String> words) {
        return until(cursor -> cursor.atAny(words));
    }

    /** Moves past the first occurrence of these words outside any group. Stays put if there is none. */
    public boolean seek(String... words) {
        Cursor ahead = copy();
        ahead.until(cursor -> cursor.at(words));
        return advanceIf(!ahead.atEnd(), ahead.position - position + words.length);
    }

    /** Whether these words occur outside any group. */
    public boolean contains(String... words) {
        return copy().seek(words);
    }

    /** Moves to the end, and returns the parts between commas. A trailing comma is allowed. */
    public List<Cursor> split() {
        List<Cursor> parts = new ArrayList<>();
        while (!atEnd()) {
            parts.add(until(","));
            advance(1);
        }
        return parts;
    }

    /** Moves to the end, and returns what it passed. */
    public Cursor rest() {
        Cursor rest = copy();
        position = end;
        return rest;
    }

    public Cursor copy() {
        return new Cursor(text, position, end);
    }

    /** The tokens from an earlier position up to this one. */
    public Cursor since(int start) {
        return new Cursor(text, start, position);
    }

    /** Reads a name without its quotes, folded by the dialect. A string counts as a quoted name. */
    public String name() {
        Token token = peek();
        if (token.isString()) {
            return literal();
        }
        if (!token.isName()) {
            throw new Unreadable();
        }
        position++;
        return token.kind() == Token.Kind.QUOTED_NAME
                ? Quotes.nameOf(token.text())
                : dialect().nameCase().fold(token.text(), false);
    }

    /** Reads a literal's value. This is the only way to it, so that the cache knows which values matter. */
    public String literal() {
        if (!peek().isLiteral()) {
            throw new Unreadable();
        }
        return text.consult(position++);
    }

    /** The tokens that remain. */
    public Span span() {
        return new Span(position, end);
    }

    /** The tokens that remain, as a statement of their own. */
    public SqlText toText() {
        return text.slice(position, end);
    }

    private boolean advanceIf(boolean condition, int tokens) {
        if (condition) {
            position += tokens;
        }
        return condition;
    }
}
