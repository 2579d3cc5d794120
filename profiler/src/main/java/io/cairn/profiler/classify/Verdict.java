package io.cairn.profiler.classify;

/**
 * A finding that a column holds one kind of sensitive data.
 *
 * @param tag such as {@code pii.email}
 * @param confidence a rank of the evidence from 0 to 1, not a probability
 * @param evidence the reason in words and counts; it never holds a sampled value
 */
public record Verdict(String tag, double confidence, String evidence) {}
