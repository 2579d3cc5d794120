package io.cairn.graphql;

import graphql.schema.DataFetchingEnvironment;
import java.util.function.Function;
import org.springframework.core.MethodParameter;
import org.springframework.graphql.data.method.HandlerMethodArgumentResolver;

/** Lets a resolver declare a parameter of some type, which is then made from the field being resolved. */
record Parameter<T>(Class<T> type, Function<DataFetchingEnvironment, T> factory)
        implements HandlerMethodArgumentResolver {
    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == type;
    }

    @Override
    public Object resolveArgument(MethodParameter parameter, DataFetchingEnvironment field) {
        return factory.apply(field);
    }
}
