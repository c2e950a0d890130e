package io.taruca.spark;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime$;
import org.apache.spark.sql.catalyst.optimizer.ConstantFolding$;
import org.apache.spark.sql.catalyst.optimizer.LikeSimplification$;
import org.apache.spark.sql.catalyst.optimizer.OptimizeIn$;
import org.apache.spark.sql.catalyst.optimizer.ReplaceCurrentLike;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions$;
import org.apache.spark.sql.catalyst.optimizer.SpecialDatetimeValues$;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Turns Spark SQL into expressions that can be evaluated on a {@link BatchRow}. Use it {@link ExpressionSettings#during} its settings. */
final class ExpressionResolver {
    private final Analyzer analyzer = new Analyzer(new SessionCatalog(
            new InMemoryCatalog(new SparkConf(false), new Configuration(false)), FunctionRegistry$.MODULE$.builtin()));
    private final LocalRelation input;

    ExpressionResolver(List<Field> fields) {
        input = LocalRelation$.MODULE$.apply(BatchRow.struct(fields));
    }

    static TarucaException unusable(String key, Exception why) {
        return new TarucaException(
                ErrorCode.CONFIG_INVALID,
                key + " cannot be used: " + Texts.describe(why),
                "Correct it and run again.",
                why);
    }

    /** The negation of each condition, which is given by its key. They all read the clock at one moment. */
    List<Expression> negations(Map<String, String> conditions) {
        // The clock is read once for a plan, so the filters are stacked into one.
        LogicalPlan stack = input;
        for (Map.Entry<String, String> condition : conditions.entrySet()) {
            stack = new Filter(negation(condition.getKey(), condition.getValue()), stack);
        }
        stack = ComputeCurrentTime$.MODULE$.apply(stack);
        List<String> keys = new ArrayList<>(conditions.keySet());
        Expression[] bound = new Expression[keys.size()];
        for (int i = bound.length - 1; i >= 0; i--) {
            Filter top = (Filter) stack;
            bound[i] = bind(keys.get(i), top.condition());
            stack = top.child();
        }
        return Arrays.asList(bound);
    }

    private Expression negation(String key, String sql) {
        try {
            LogicalPlan plan = new Filter(new Not(CatalystSqlParser$.MODULE$.parseExpression(sql)), input);
            plan = analyzer.executeAndCheck(plan, new QueryPlanningTracker(scala.Option.empty()));
            return ((Filter) ReplaceExpressions$.MODULE$.apply(plan)).condition();
        } catch (Exception e) {
            throw unusable(key, e);
        }
    }

    /** Of the optimizer, whose classes are slow to load, only what evaluation needs and what saves work on each row. */
    private Expression bind(String key, Expression condition) {
        List<Rule<LogicalPlan>> rules = Arrays.asList(
                new ReplaceCurrentLike(analyzer.catalogManager()),
                SpecialDatetimeValues$.MODULE$,
                ConstantFolding$.MODULE$,
                OptimizeIn$.MODULE$,
                LikeSimplification$.MODULE$);
        try {
            LogicalPlan plan = new Filter(condition, input);
            for (Rule<LogicalPlan> rule : rules) {
                plan = rule.apply(plan);
            }
            return BindReferences.bindReference(
                    ((Filter) plan).condition(), package$.MODULE$.AttributeSeq(input.output()), false);
        } catch (Exception e) {
            throw unusable(key, e);
        }
    }
}
