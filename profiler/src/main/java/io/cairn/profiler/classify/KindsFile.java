package io.cairn.profiler.classify;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads kinds from YAML. The built-in kinds are written in the same form as a user's. */
final class KindsFile {
    private static final Pattern TAG = Pattern.compile("[a-z][a-z0-9_]*(\\.[a-z0-9_]+)+");
    private static final long MAX_BYTES = 1 << 20;

    private KindsFile() {}

    static List<SensitiveKind> builtIn() {
        return Stream.of("contact", "identity", "finance", "technical", "traits")
                .map(group -> "kinds/" + group + ".yaml")
                .flatMap(name -> kinds(name, WordLists.text(name)).stream())
                .toList();
    }

    static List<SensitiveKind> read(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new CairnException(ErrorCode.LIMIT_EXCEEDED, file + ": a kinds file may have 1 MB; split it");
            }
            return kinds(file.toString(), YamlEntry.decode(file.toString(), Files.readAllBytes(file)));
        } catch (NoSuchFileException e) {
            throw new CairnException(ErrorCode.NOT_FOUND, file + ": no such kinds file; check the path", e);
        } catch (IOException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, file + ": cannot be read; name a YAML file that you may open", e);
        }
    }

    private static List<SensitiveKind> kinds(String file, String text) {
        List<SensitiveKind> kinds = new ArrayList<>();
        for (YamlEntry document : YamlEntry.parse(file, text)) {
            document.allowOnly("kinds");
            document.required("kinds").items().forEach(entry -> kinds.add(kind(entry)));
        }
        if (kinds.isEmpty()) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, file + ": has no kinds; list them under \"kinds:\"");
        }
        return kinds;
    }

    private static SensitiveKind kind(YamlEntry entry) {
        entry.allowOnly(
                "tag",
                "description",
                "types",
                "coded",
                "names",
                "likely_names",
                "hints",
                "not_names",
                "in_context",
                "values",
                "shapes");
        YamlEntry tag = entry.required("tag");
        if (!TAG.matcher(tag.text()).matches()) {
            throw tag.error("the tag \"" + tag.text() + "\" must be lower-case words with a dot, such as pii.badge");
        }
        NameRules names = new NameRules(
                phrases(entry, "names"),
                phrases(entry, "likely_names"),
                phrases(entry, "hints"),
                phrases(entry, "not_names"),
                entry.list("in_context", KindsFile::contextual));
        List<ValueRule> values = entry.list("values", KindsFile::rule);
        if (values.isEmpty()
                && names.certain().isEmpty()
                && names.likely().isEmpty()
                && names.contextual().isEmpty()) {
            throw entry.error("the kind " + tag.text() + " can match nothing; give it \"names\" or \"values\"");
        }
        List<TypeFamily> types = entry.list("types", type -> type.choice(TypeFamily.class));
        return new SensitiveKind(
                tag.text(),
                entry.optional("description").map(YamlEntry::text).orElse("").strip(),
                types.isEmpty() ? Set.of(TypeFamily.TEXT, TypeFamily.NUMBER) : Set.copyOf(types),
                entry.optional("coded").map(YamlEntry::flag).orElse(false),
                names,
                values,
                entry.list("shapes", KindsFile::rule));
    }

    private static NameRules.Contextual contextual(YamlEntry entry) {
        entry.allowOnly("names", "near");
        entry.required("names");
        entry.required("near");
        return new NameRules.Contextual(phrases(entry, "names"), phrases(entry, "near"));
    }

    private static Phrases phrases(YamlEntry entry, String key) {
        return new Phrases(entry.list(key, YamlEntry::text));
    }

    private static ValueRule rule(YamlEntry entry) {
        entry.allowOnly("label", "pattern", "contains", "check", "unless", "share", "distinct", "confidence");
        return new ValueRule(
                entry.optional("label").map(YamlEntry::text).orElse("have the form of this kind"),
                test(entry),
                entry.list("unless", KindsFile::rival).stream().reduce(value -> false, Predicate::or),
                entry.optional("share").map(share -> share.number(0.001, 1)).orElse(0.8),
                entry.optional("distinct")
                        .map(count -> (int) count.number(1, 500))
                        .orElse(1),
                entry.optional("confidence").map(number -> number.number(0, 1)).orElse(0.85));
    }

    private static Predicate<String> rival(YamlEntry entry) {
        entry.allowOnly("pattern", "contains", "check");
        return test(entry);
    }

    private static Predicate<String> test(YamlEntry entry) {
        Optional<Pattern> whole = entry.optional("pattern").map(YamlEntry::pattern);
        Optional<Pattern> part = entry.optional("contains").map(YamlEntry::pattern);
        Optional<Predicate<String>> check = entry.optional("check").map(name -> name.choice(ValueCheck.class));
        if (whole.isPresent() && part.isPresent()) {
            throw entry.error("a rule takes \"pattern\" or \"contains\", not both; make it two rules");
        }
        Predicate<String> passes = check.orElse(value -> true);
        if (part.isPresent()) {
            return value -> part.get().matcher(value).results().anyMatch(found -> passes.test(found.group()));
        }
        return whole.map(pattern -> pattern.asMatchPredicate().and(passes))
                .or(() -> check)
                .orElseThrow(() -> entry.error("a rule needs \"pattern\", \"contains\" or \"check\""));
    }
}
