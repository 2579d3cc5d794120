package io.cairn.lineage.text;

/** A run of a statement's tokens, end excluded. Valid for every statement of the same shape. */
public record Span(int start, int end) {}
