package io.cairn.lineage.parse;

import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What functions do to their arguments. One that is not listed transforms them and carries their content. */
final class Functions {
    private static final Set<String> AGGREGATES = Words.of("""
            SUM AVG MEAN MIN MAX MEDIAN MODE PRODUCT TOTAL ANY_VALUE ARBITRARY FIRST LAST MAX_BY MIN_BY ARG_MAX ARG_MIN
            ARGMAX ARGMIN STDDEV STDDEV_POP STDDEV_SAMP STD STDEV STDEVP VARIANCE VARIANCE_POP VARIANCE_SAMP VAR VARP
            VAR_POP VAR_SAMP CORR COVAR_POP COVAR_SAMP KURTOSIS SKEW SKEWNESS REGR_SLOPE REGR_INTERCEPT REGR_R2
            REGR_AVGX REGR_AVGY REGR_SXX REGR_SXY REGR_SYY PERCENTILE PERCENTILE_CONT PERCENTILE_DISC PERCENTILE_APPROX
            APPROX_PERCENTILE APPROX_QUANTILE APPROX_QUANTILES APPROX_TOP_K APPROX_TOP_COUNT APPROX_TOP_SUM QUANTILE
            QUANTILE_CONT QUANTILE_DISC LISTAGG GROUP_CONCAT COLLECT_LIST COLLECT_SET LIST HISTOGRAM XMLAGG ARRAYAGG
            JSON_ARRAYAGG JSON_OBJECTAGG JSON_GROUP_ARRAY JSON_GROUP_OBJECT BIT_AND BIT_OR BIT_XOR BOOL_AND BOOL_OR
            EVERY LOGICAL_AND LOGICAL_OR TRY_SUM TRY_AVG""");
    private static final Set<String> COUNTS = Words.of("""
            COUNT COUNT_BIG COUNT_IF COUNTIF APPROX_COUNT_DISTINCT APPROX_DISTINCT HLL REGR_COUNT HASH_AGG
            CHECKSUM_AGG COUNT_STAR""");
    private static final Set<String> MASKS = Words.of("""
            HASH HASHBYTES HASHTEXT MD5 MD5_HEX MD5_BINARY MD5_NUMBER SHA SHA1 SHA1_HEX SHA1_BINARY SHA2 SHA2_HEX
            SHA2_BINARY SHA224 SHA256 SHA384 SHA512 CRC32 XXHASH64 FARM_FINGERPRINT FNV_HASH CHECKSUM BINARY_CHECKSUM
            DIGEST HMAC CRYPT MASK LENGTH LEN CHAR_LENGTH CHARACTER_LENGTH OCTET_LENGTH BIT_LENGTH BYTE_LENGTH
            DATALENGTH ARRAY_LENGTH ARRAY_SIZE CARDINALITY SIZE JSON_ARRAY_LENGTH JSONB_ARRAY_LENGTH POSITION STRPOS
            INSTR CHARINDEX LOCATE CONTAINS STARTSWITH ENDSWITH STARTS_WITH ENDS_WITH REGEXP_LIKE REGEXP_CONTAINS
            REGEXP_COUNT RLIKE LIKE ILIKE ARRAY_CONTAINS EQUAL_NULL ISNOTNULL IS_NULL_VALUE TYPEOF GROUPING
            GROUPING_ID""");
    private static final Set<String> CASTS = Words.of("CAST TRY_CAST SAFE_CAST");

    private Functions() {}

    static boolean isCast(String name) {
        return CASTS.contains(name);
    }

    /**
     * The meaning of a call.
     *
     * @param aggregates whether the call's syntax shows it to be an aggregate
     * @param arity how many of the arguments are the function's own; window and sort keys follow them
     */
    static Callee callee(String name, boolean aggregates, int arity) {
        return arguments -> {
            List<Expression> operands = new ArrayList<>(arguments);
            for (int index = 0; index < arity; index++) {
                if (onlyDecides(name, index, arity)) {
                    operands.set(index, new Expression.Operation(Effect.MASK, List.of(operands.get(index))));
                }
            }
            return new Expression.Operation(effect(name, aggregates), operands, name.toLowerCase(Locale.ROOT));
        };
    }

    private static Effect effect(String name, boolean aggregates) {
        if (COUNTS.contains(name)) {
            return Effect.COUNT;
        }
        if (aggregates || AGGREGATES.contains(name) || name.endsWith("_AGG")) {
            return Effect.AGGREGATE;
        }
        return MASKS.contains(name) ? Effect.MASK : isCast(name) ? Effect.CAST : Effect.TRANSFORM;
    }

    /** Whether an argument only picks among the others, as a CASE condition does. */
    private static boolean onlyDecides(String name, int index, int arity) {
        return switch (name) {
            case "IF", "IFF", "IIF", "NVL2" -> index == 0;
            case "ISNULL" -> arity == 1;
            case "NULLIF", "MAX_BY", "MIN_BY", "ARG_MAX", "ARG_MIN", "ARGMAX", "ARGMIN" -> index == 1;
            case "DECODE" -> arity > 2 && (index == 0 || (index % 2 == 1 && index < arity - 1));
            default -> false;
        };
    }
}
