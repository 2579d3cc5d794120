package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Words;
import java.util.Set;

/** Arguments that look like columns but are keywords, such as the unit in {@code DATEADD(day, 1, d)}. */
final class KeywordArguments {
    private static final Set<String> UNIT_FIRST = Words.of("""
            DATEADD DATEDIFF DATEDIFF_BIG DATEPART DATENAME DATETRUNC DATE_BUCKET DATE_PART DATE_TRUNC DATE_ADD
            DATE_DIFF TIMEADD TIMEDIFF TIMESTAMPADD TIMESTAMPDIFF TIMESTAMP_ADD TIMESTAMP_DIFF EXTRACT PGDATE_PART""");
    private static final Set<String> UNIT_LAST = Words.of("""
            DATE_TRUNC DATETIME_TRUNC TIMESTAMP_TRUNC TIME_TRUNC DATE_DIFF DATETIME_DIFF TIMESTAMP_DIFF TIME_DIFF
            LAST_DAY""");
    private static final Set<String> NEEDS_THREE =
            Words.of("DATEDIFF DATE_DIFF DATE_ADD DATEADD TIMEDIFF TIMESTAMP_ADD TIMESTAMP_DIFF");
    private static final Set<String> OTHER_UNITS = Words.of("""
            Y YY YYY YYYY YR YRS Q QQ QTR QTRS M MM MON MONS W WK WW WY WOY WEEKOFYEAR WEEKISO WEEK_ISO ISO_WEEK ISOWEEK
            ISOWK ISOWW ISOYEAR YEAROFWEEK YEAROFWEEKISO D DD DY DW DOW DOY DAYOFMONTH DAYOFWEEK DAYOFWEEKISO DAYOFYEAR
            WEEKDAY YEARDAY H HH HR HRS N MI MIN MINS S SS SEC SECS MS MSEC MCS US USEC NS NSEC EPOCH EPOCH_SECOND
            EPOCH_MILLISECOND EPOCH_MICROSECOND EPOCH_NANOSECOND TZ TZOFFSET TIMEZONE_HOUR TIMEZONE_MINUTE""");

    private KeywordArguments() {}

    /** Whether the argument that starts here, at this index, is a keyword. */
    static boolean at(Cursor argument, String function, int index) {
        if (argument.peek().kind() != Token.Kind.WORD) {
            return false;
        }
        return switch (function) {
            case "CONVERT", "TRY_CONVERT" ->
                argument.dialect() == Dialect.MYSQL
                        ? index == 1
                        : index == 0 && argument.dialect() != Dialect.POSTGRES && argument.contains(",");
            case "NORMALIZE", "NORMALIZE_AND_CASEFOLD" -> index == 1;
            case "GET_FORMAT", "IDENTITY", "XMLELEMENT", "XMLPI" -> index == 0;
            default -> isUnitFirst(argument, function, index) || isUnitLast(argument, function, index);
        };
    }

    private static boolean isUnitFirst(Cursor argument, String function, int index) {
        if (index != 0 || !UNIT_FIRST.contains(function) || !argument.peek(1).is(",") || !isUnit(argument)) {
            return false;
        }
        return switch (argument.dialect()) {
            case BIGQUERY, POSTGRES, DUCKDB -> function.equals("DATEADD") || function.equals("DATEDIFF");
            default ->
                !NEEDS_THREE.contains(function) || argument.copy().split().size() > 2;
        };
    }

    private static boolean isUnitLast(Cursor argument, String function, int index) {
        boolean applies =
                argument.dialect() == Dialect.BIGQUERY ? UNIT_LAST.contains(function) : function.equals("LAST_DAY");
        return applies && index == (function.endsWith("_DIFF") ? 2 : 1) && isUnit(argument);
    }

    private static boolean isUnit(Cursor argument) {
        return argument.atAny(Keywords.TIME_UNITS) || argument.atAny(OTHER_UNITS);
    }
}
