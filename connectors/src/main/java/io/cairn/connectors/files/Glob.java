package io.cairn.connectors.files;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern of paths: {@code *} and {@code ?} within a name, {@code **} across folders, {@code [a-c]} and {@code {a,b}}. */
final class Glob {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final Pattern TOKEN = Pattern.compile("(?s)\\*\\*/|\\*\\*|\\[[^\\]]+\\]|.");

    private final String text;
    private final Pattern pattern;

    Glob(String text) {
        this.text = text;
        StringBuilder expression = new StringBuilder();
        int braces = 0;
        for (String token :
                TOKEN.matcher(text).results().map(MatchResult::group).toList()) {
            braces += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
            expression.append(
                    switch (token) {
                        case "**/" -> "(?:.*/)?";
                        case "**" -> ".*";
                        case "*" -> "[^/]*";
                        case "?" -> "[^/]";
                        case "{" -> "(?:";
                        case "}" -> ")";
                        case "," -> braces > 0 ? "|" : ",";
                        default -> token.matches("\\[.+\\]") ? token.replaceFirst("^\\[!", "[^") : Pattern.quote(token);
                    });
        }
        try {
            this.pattern = Pattern.compile(expression.toString(), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME, "'" + text + "' is neither a file nor a valid glob. Check its brackets.");
        }
    }

    static boolean isOne(String text) {
        return WILDCARD.matcher(text).find();
    }

    /** The deepest folder that holds every match. */
    String folder() {
        Matcher wildcard = WILDCARD.matcher(text);
        return FilePaths.parent(wildcard.find() ? text.substring(0, wildcard.start()) : text);
    }

    /** How many levels below that folder a match can be. */
    int depth() {
        return text.contains("**")
                ? Integer.MAX_VALUE
                : FilePaths.below(folder(), text).split("/", -1).length;
    }

    boolean matches(String path) {
        return pattern.matcher(path).matches();
    }

    /** Whether the path is a match, or a folder in which one could be. */
    boolean mayConcern(String path) {
        return matches(path) || FilePaths.below(folder(), path).split("/", -1).length < depth();
    }
}
