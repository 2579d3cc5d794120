package io.cairn.lineage.text;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts SQL text into tokens by a dialect's rules for quotes and comments. Accepts any text. */
final class Lexer {
    private static final List<String> LONG_SYMBOLS =
            List.of("::", ":=", "->>", "->", "=>", "==", "<=>", "<=", "<>", ">=", "!=", "||", "|>");
    private static final Set<String> STRING_PREFIXES = Words.of("E N X B R BR RB _UTF8 _UTF8MB4 _LATIN1 _BINARY");
    private static final Pattern NUMBER_SUFFIX = Pattern.compile("(?i)[lsydf]|bd|x\\p{XDigit}+|b[01]+|(_\\d{3})+");

    private static final boolean[] CONTINUES_WORD = wordCharacters();

    private final String source;
    private final Dialect dialect;
    private final Blanks blanks;
    private int position;
    private int start;
    private Token previous = Token.NONE;
    private @Nullable String delimiter;

    Lexer(String source, Dialect dialect) {
        this.source = source;
        this.dialect = dialect;
        this.blanks = new Blanks(source, dialect);
    }

    boolean hasNext() {
        return position < source.length();
    }

    Token next() {
        start = blanks.skip(position);
        previous = start < source.length() ? scan(source.charAt(start)) : token(Kind.END, start);
        return previous;
    }

    /** Skips the rows that follow {@code COPY ... FROM STDIN} in a dump. */
    void skipInlineRows() {
        int end = Quotes.end(source, position, "\n\\.");
        position = Math.max(position, end);
    }

    private Token scan(char first) {
        if (delimiter != null && source.startsWith(delimiter, start)) {
            return token(Kind.TERMINATOR, start + delimiter.length());
        }
        if (isLetter(first)) {
            return word();
        }
        if (isDigit(first)) {
            return number();
        }
        return switch (first) {
            case ';' -> token(Kind.TERMINATOR, start + 1);
            case '?' -> token(Kind.PLACEHOLDER, start + 1);
            case '\'' -> string(start);
            case '"' -> Feature.DOUBLE_QUOTED_STRINGS.in(dialect) ? string(start) : quotedName('"');
            case '`' -> quotedName('`');
            case '[' -> bracketQuotes() ? quotedName(']') : symbol();
            case '$' -> dollar();
            case '@' -> atSign();
            case '#' -> Feature.HASH_NAMES.in(dialect) && isHashName() ? word() : symbol();
            case '.' -> isDigit(at(start + 1)) && !touchesOperand() ? number() : symbol();
            case '/' -> at(start + 1) == '*' ? token(Kind.UNTERMINATED, source.length()) : symbol();
            case '(', ')', ',' -> token(Kind.SYMBOL, start + 1);
            default -> symbol();
        };
    }

    private Token word() {
        int end = endOfWord(start);
        char after = at(end);
        if (after == '\'' || (after == '"' && Feature.DOUBLE_QUOTED_STRINGS.in(dialect))) {
            if (STRING_PREFIXES.contains(source.substring(start, end).toUpperCase(Locale.ROOT))) {
                return string(end);
            }
        } else if (after == '&' && end == start + 1 && at(end + 1) == '\'' && (at(start) | ' ') == 'u') {
            return string(end + 1);
        }
        Token word = token(Kind.WORD, end);
        if (dialect == Dialect.TSQL && word.is("GO") && blanks.startsLine(start) && endsLine(end)) {
            return token(Kind.END, blanks.endOfLine(end));
        }
        if (dialect == Dialect.MYSQL && word.is("DELIMITER") && blanks.startsLine(start) && isBetweenStatements()) {
            String chosen = source.substring(end, blanks.endOfLine(end)).strip();
            delimiter = chosen.isEmpty() ? null : chosen;
            return token(Kind.TERMINATOR, blanks.endOfLine(end));
        }
        return word;
    }

    private int endOfWord(int from) {
        int index = from;
        while (true) {
            char character = at(index);
            if (character < CONTINUES_WORD.length ? CONTINUES_WORD[character] : isLetter(character)) {
                index++;
            } else if (character == '$' && at(index + 1) == '{') {
                index = afterSubstitution(index);
            } else if ((character == '$' && !endsWord(index)) || (character == '#' && Feature.HASH_NAMES.in(dialect))) {
                index++;
            } else {
                return index;
            }
        }
    }

    /** {@code ${environment}_sales} is one name, in which a job's runner fills in a part. */
    private int afterSubstitution(int dollar) {
        int index = dollar + 2;
        while (isLetter(at(index)) || isDigit(at(index)) || ".:-".indexOf(at(index)) >= 0) {
            index++;
        }
        return at(index) == '}' ? index + 1 : dollar + 1;
    }

    private boolean endsWord(int index) {
        return delimiter != null && source.startsWith(delimiter, index);
    }

    private Token number() {
        int end = endOfDigits(start);
        if (at(end) == '.' && (!isLetter(at(end + 1)) || isExponent(end + 1))) {
            end = endOfDigits(end + 1);
        }
        if (isExponent(end)) {
            end = endOfDigits(end + 2);
        }
        if (!isLetter(at(end))) {
            return token(Kind.NUMBER, end);
        }
        int endOfWord = endOfWord(end);
        if (NUMBER_SUFFIX.matcher(source).region(end, endOfWord).matches()) {
            return token(Kind.NUMBER, endOfWord);
        }
        boolean isName = Feature.NAMES_START_WITH_DIGITS.in(dialect) && end == endOfDigits(start);
        return isName ? token(Kind.WORD, endOfWord) : token(Kind.NUMBER, end);
    }

    private boolean isExponent(int index) {
        int digit = at(index + 1) == '+' || at(index + 1) == '-' ? index + 2 : index + 1;
        return (at(index) == 'e' || at(index) == 'E') && isDigit(at(digit));
    }

    private int endOfDigits(int from) {
        int index = from;
        while (isDigit(at(index))) {
            index++;
        }
        return index;
    }

    private Token string(int open) {
        if (Quotes.isTriple(source, open, dialect)) {
            return closed(Kind.STRING, Quotes.end(source, open + 3, source.substring(open, open + 3)));
        }
        // Even in a raw string, BigQuery lets a backslash keep a quote from closing it.
        boolean escapes = dialect == Dialect.BIGQUERY || Quotes.escapes(source.substring(start, open), dialect);
        return closed(Kind.STRING, Quotes.end(source, open, at(open), escapes));
    }

    private Token quotedName(char closingQuote) {
        return closed(Kind.QUOTED_NAME, Quotes.end(source, start, closingQuote, false));
    }

    /** In standard SQL a bracket quotes a name, as in SQLite, unless it looks like a subscript or an array. */
    private boolean bracketQuotes() {
        if (dialect != Dialect.ANSI) {
            return dialect == Dialect.TSQL;
        }
        if (touchesOperand() || previous.is("ARRAY")) {
            return false;
        }
        boolean hasLetter = false;
        int index = start + 1;
        while (index < source.length() && "[],'\n".indexOf(at(index)) < 0) {
            hasLetter |= isLetter(at(index++));
        }
        return hasLetter && at(index) == ']';
    }

    private Token dollar() {
        if (at(start + 1) == '{') {
            return word();
        }
        if (isDigit(at(start + 1))) {
            return token(dialect == Dialect.SNOWFLAKE ? Kind.WORD : Kind.PLACEHOLDER, endOfDigits(start + 1));
        }
        int end = start + 1;
        while (isLetter(at(end)) || isDigit(at(end))) {
            end++;
        }
        if (at(end) == '$' && Feature.DOLLAR_QUOTES.in(dialect)) {
            return closed(Kind.STRING, Quotes.end(source, end + 1, source.substring(start, end + 1)));
        }
        return end > start + 1 ? token(Kind.VARIABLE, end) : symbol();
    }

    private Token atSign() {
        if (dialect == Dialect.SNOWFLAKE) {
            int end = start + 1;
            while (at(end) > ' ' && "(),;".indexOf(at(end)) < 0) {
                end = at(end) == '"' ? Math.max(end + 1, Quotes.end(source, end, '"', false)) : end + 1;
            }
            return token(Kind.STAGE, end);
        }
        int name = at(start + 1) == '@' ? start + 2 : start + 1;
        boolean isVariable = Feature.AT_VARIABLES.in(dialect) && endOfWord(name) > name;
        return isVariable ? token(Kind.VARIABLE, endOfWord(name)) : symbol();
    }

    private Token symbol() {
        char second = at(start + 1);
        if (second == ':' || second == '>' || second == '=' || second == '|') {
            for (String symbol : LONG_SYMBOLS) {
                if (source.startsWith(symbol, start)) {
                    return token(Kind.SYMBOL, start + symbol.length());
                }
            }
        }
        return token(Kind.SYMBOL, start + 1);
    }

    private boolean isHashName() {
        return isLetter(at(start + 1)) || isDigit(at(start + 1)) || at(start + 1) == '#';
    }

    private boolean touchesOperand() {
        return previous.end == start && (previous.isName() || previous.is(")") || previous.is("]"));
    }

    private boolean isBetweenStatements() {
        return previous.kind() == Kind.TERMINATOR || previous.kind() == Kind.END;
    }

    /** Whether only a repeat count or a comment follows on the line. */
    private boolean endsLine(int from) {
        String rest = source.substring(from, blanks.endOfLine(from)).strip();
        return rest.startsWith("--") || rest.chars().allMatch(character -> character == ';' || isDigit(character));
    }

    private Token closed(Kind kind, int end) {
        return end == Quotes.UNCLOSED ? token(Kind.UNTERMINATED, source.length()) : token(kind, end);
    }

    private Token token(Kind kind, int end) {
        position = end;
        return new Token(kind, source, start, end);
    }

    private char at(int index) {
        return index < source.length() ? source.charAt(index) : '\0';
    }

    private static boolean[] wordCharacters() {
        boolean[] ascii = new boolean[128];
        for (char character = 0; character < ascii.length; character++) {
            ascii[character] = isLetter(character) || isDigit(character);
        }
        return ascii;
    }

    private static boolean isLetter(char character) {
        return (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z')
                || character == '_'
                || (character > 0x7f && !Blanks.isWideBlank(character));
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }
}
