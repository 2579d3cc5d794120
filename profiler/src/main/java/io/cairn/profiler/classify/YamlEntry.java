package io.cairn.profiler.classify;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A place in a YAML file. Reading it as the wrong thing fails with the file and the line. */
record YamlEntry(String file, Node node) {
    /** Reads UTF-8, or UTF-16 with a byte order mark. */
    static String decode(String file, byte[] bytes) throws IOException {
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, file + ": is not UTF-8 or UTF-16; save it as UTF-8", e);
        }
    }

    /** The documents that are not empty. */
    static List<YamlEntry> parse(String file, String text) {
        try {
            List<YamlEntry> documents = new ArrayList<>();
            new Yaml().composeAll(new StringReader(text)).forEach(node -> documents.add(new YamlEntry(file, node)));
            return documents.stream().filter(YamlEntry::isSet).toList();
        } catch (MarkedYAMLException e) {
            boolean oddSpace = text.indexOf('\u00A0') >= 0;
            String cure = oddSpace ? "; replace the file's no-break spaces with plain ones" : "";
            String problem = e.getProblem().replace('\n', ' ');
            throw error(file, e.getProblemMark(), "not valid YAML: " + problem + cure);
        } catch (YAMLException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    file + ": not valid YAML: " + e.getMessage() + "; save it as UTF-8 text",
                    e);
        }
    }

    void allowOnly(String... keys) {
        Set<String> seen = new HashSet<>();
        for (NodeTuple pair : pairs()) {
            YamlEntry key = new YamlEntry(file, pair.getKeyNode());
            if (!List.of(keys).contains(key.text())) {
                throw key.error("unknown key \"" + key.text() + "\"; use one of " + String.join(", ", keys));
            }
            if (!seen.add(key.text())) {
                throw key.error("the key \"" + key.text() + "\" is given twice; keep one");
            }
        }
    }

    Optional<YamlEntry> optional(String key) {
        return pairs().stream()
                .filter(pair -> pair.getKeyNode() instanceof ScalarNode name
                        && name.getValue().equals(key))
                .map(pair -> new YamlEntry(file, pair.getValueNode()))
                .filter(YamlEntry::isSet)
                .findFirst();
    }

    YamlEntry required(String key) {
        return optional(key).orElseThrow(() -> error("\"" + key + "\" is missing; add it"));
    }

    <T> List<T> list(String key, Function<YamlEntry, T> reader) {
        return optional(key).stream()
                .flatMap(entry -> entry.items().stream())
                .map(reader)
                .toList();
    }

    /** The items of a list; anything else is a list of one. */
    List<YamlEntry> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream()
                        .map(item -> new YamlEntry(file, item))
                        .toList()
                : List.of(this);
    }

    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw error("expected text; put it in single quotes if it has brackets or a colon");
    }

    boolean flag() {
        if (!node.getTag().equals(Tag.BOOL)) {
            throw error("expected true or false, not \"" + text() + "\"");
        }
        return Set.of("true", "yes", "on").contains(text().toLowerCase(Locale.ROOT));
    }

    double number(double least, double most) {
        String expected = "expected a number from " + least + " to " + most + ", not \"" + text() + "\"";
        try {
            double number = Double.parseDouble(text());
            if (number >= least && number <= most) {
                return number;
            }
            throw error(expected);
        } catch (NumberFormatException e) {
            throw error(expected);
        }
    }

    Pattern pattern() {
        try {
            return Pattern.compile(text());
        } catch (PatternSyntaxException e) {
            throw error("not a valid regular expression: " + e.getDescription());
        }
    }

    <E extends Enum<E>> E choice(Class<E> type) {
        Map<String, E> choices = new LinkedHashMap<>();
        EnumSet.allOf(type).forEach(choice -> choices.put(choice.name().toLowerCase(Locale.ROOT), choice));
        E choice = choices.get(text().toLowerCase(Locale.ROOT));
        if (choice == null) {
            throw error("\"" + text() + "\" is not known; use one of " + String.join(", ", choices.keySet()));
        }
        return choice;
    }

    CairnException error(String message) {
        return error(file, node.getStartMark(), message);
    }

    private static CairnException error(String file, Mark mark, String message) {
        return new CairnException(ErrorCode.INVALID_ARGUMENT, file + ":" + (mark.getLine() + 1) + ": " + message);
    }

    private boolean isSet() {
        return !node.getTag().equals(Tag.NULL);
    }

    private List<NodeTuple> pairs() {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue();
        }
        throw error("expected keys with values, such as \"tag: pii.badge\" or \"pattern: 'B\\d+'\"");
    }
}
