package io.cairn.profiler.classify;

import io.cairn.profiler.classify.NameMatch.Strength;
import io.cairn.profiler.classify.ValueRule.Count;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One kind of sensitive data, and how its evidence is weighed.
 *
 * @param coded whether codes such as 0 and 1 may stand for its values
 * @param values rules that prove the kind with no help from the name
 * @param shapes looser rules, one of which the values must meet for a name to be believed
 */
record SensitiveKind(
        String tag,
        String description,
        Set<TypeFamily> types,
        boolean coded,
        NameRules names,
        List<ValueRule> values,
        List<ValueRule> shapes) {

    private static final double NAME_AND_PROOF = 0.95;
    private static final double NAME_AND_SHAPE = 0.8;
    private static final double NAME_ALONE = 0.5;

    Optional<Verdict> judge(NameMatch name, Observation seen) {
        if (name.strength() == Strength.EXCLUDED || !types.contains(seen.type())) {
            return Optional.empty();
        }
        String named = "the name reads as \"" + name.phrase() + "\"";
        if (seen.values().isEmpty()) {
            return name.isAtLeast(Strength.LIKELY) && !seen.foreignKey()
                    ? verdict(NAME_ALONE, named + "; no values were sampled")
                    : Optional.empty();
        }
        boolean hinted = name.isAtLeast(Strength.HINT);
        Optional<Count> proof = firstMet(values, seen, hinted);
        if (proof.isPresent()) {
            return hinted
                    ? verdict(NAME_AND_PROOF, named + "; " + proof.get().inWords())
                    : verdict(proof.get().rule().confidence(), proof.get().inWords());
        }
        if (!name.isAtLeast(Strength.CERTAIN) || seen.isNumericKey() || (seen.isFlag() && !coded)) {
            return Optional.empty();
        }
        if (shapes.isEmpty() && values.isEmpty()) {
            return verdict(NAME_AND_SHAPE, named + "; the type fits");
        }
        return firstMet(shapes, seen, true).flatMap(count -> verdict(NAME_AND_SHAPE, named + "; " + count.inWords()));
    }

    private static Optional<Count> firstMet(List<ValueRule> rules, Observation seen, boolean named) {
        return rules.stream()
                .flatMap(rule -> rule.apply(seen.values(), named).stream())
                .findFirst();
    }

    private Optional<Verdict> verdict(double confidence, String evidence) {
        return Optional.of(new Verdict(tag, confidence, evidence));
    }
}
