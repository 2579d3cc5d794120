package io.cairn.graphql;

import graphql.GraphQLContext;
import graphql.execution.CoercedVariables;
import graphql.language.IntValue;
import graphql.language.Value;
import graphql.schema.Coercing;
import graphql.schema.CoercingParseLiteralException;
import graphql.schema.CoercingParseValueException;
import graphql.schema.GraphQLScalarType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;

/** The schema's own scalars. */
final class Scalars {
    static final GraphQLScalarType LONG = GraphQLScalarType.newScalar()
            .name("Long")
            .coercing(new LongCoercing())
            .build();

    /** For results only; no argument has this type. */
    static final GraphQLScalarType DATE_TIME = GraphQLScalarType.newScalar()
            .name("DateTime")
            .coercing(new InstantCoercing())
            .build();

    private Scalars() {}

    private static final class LongCoercing implements Coercing<Long, Long> {
        private static final String RULE = "A Long is a whole number of at most 64 bits, without quotes.";

        @Override
        public Long serialize(Object value, GraphQLContext context, Locale locale) {
            return ((Number) value).longValue();
        }

        @Override
        public Long parseValue(Object input, GraphQLContext context, Locale locale) {
            if (!(input instanceof Number)) {
                throw new CoercingParseValueException(RULE);
            }
            try {
                return new BigDecimal(input.toString()).longValueExact();
            } catch (ArithmeticException | NumberFormatException e) {
                throw new CoercingParseValueException(RULE, e);
            }
        }

        @Override
        public Long parseLiteral(Value<?> input, CoercedVariables variables, GraphQLContext context, Locale locale) {
            if (input instanceof IntValue number && number.getValue().bitLength() < Long.SIZE) {
                return number.getValue().longValue();
            }
            throw new CoercingParseLiteralException(RULE);
        }
    }

    private static final class InstantCoercing implements Coercing<Instant, String> {
        @Override
        public String serialize(Object value, GraphQLContext context, Locale locale) {
            return ((Instant) value).toString();
        }
    }
}
