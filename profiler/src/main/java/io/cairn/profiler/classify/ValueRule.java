package io.cairn.profiler.classify;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A test of a column's distinct values.
 *
 * @param label completes the sentence "8 of 9 distinct sampled values ..."
 * @param unless a rival reading; the rule fails if many values allow it, as towns do that share their names with people
 * @param share the least part of the values that must pass
 * @param distinct the least number of values that must pass when the name gives no help
 * @param confidence of a verdict that rests on this rule alone
 */
record ValueRule(
        String label, Predicate<String> test, Predicate<String> unless, double share, int distinct, double confidence) {

    /** A fitting name lowers the share that is needed to this part of it. */
    private static final double NAMED_DISCOUNT = 0.65;

    /** The rival reading wins from this many values for each one that passes. */
    private static final double RIVAL_RATIO = 0.45;

    /** How many values met a rule. */
    record Count(ValueRule rule, long passed, int total) {
        String inWords() {
            return passed + " of " + total + " distinct sampled values " + rule.label();
        }
    }

    Optional<Count> apply(List<String> values, boolean named) {
        long needed = named
                ? (long) Math.ceil(values.size() * share * NAMED_DISCOUNT)
                : Math.max(distinct, (long) Math.ceil(values.size() * share));
        long passed = 0;
        long remaining = values.size();
        for (String value : values) {
            if (passed + remaining-- < needed) {
                return Optional.empty();
            }
            passed += test.test(value) ? 1 : 0;
        }
        if (passed < needed) {
            return Optional.empty();
        }
        // A few people are called Rose or Florence, so with a fitting name it takes more than a few rivals.
        long rivals = values.stream().filter(unless).count();
        boolean outweighed = rivals >= passed * RIVAL_RATIO && !(named && rivals <= 2);
        return outweighed ? Optional.empty() : Optional.of(new Count(this, passed, values.size()));
    }
}
