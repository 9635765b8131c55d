// Rows of the table for Epic's view bindings. What they return differs by release, so the view is read back instead.
import { listOf, nothing, nullable, oneOf, ref, refusable, struct, text } from './shapes';

/** A widget, a viewmodel's class, or null for the blueprint itself. */
const context = nullable(ref);
const destination = { destinationContext: context, destinationPropertyPath: text };
const mode = oneOf('OneTimeToDestination', 'OneWayToDestination', 'TwoWay', 'OneTimeToSource', 'OneWayToSource');

export const MVVM_TOOLS = {
  CreateViewBinding: {
    takes: struct({
      widgetBlueprint: ref,
      sourceContext: context,
      sourcePropertyPath: text,
      ...destination,
      conversionName: text,
    }),
    returns: text,
  },
  CreateViewEventBinding: {
    takes: struct({ widgetBlueprint: ref, eventContext: context, eventPropertyPath: text, ...destination }),
    returns: nothing,
  },
  RemoveWidgetViewBinding: { takes: struct({ widgetBlueprint: ref, bindingId: text }), returns: nothing },
  SetBindingMode: { takes: struct({ widgetBlueprint: ref, bindingId: text, mode }), returns: refusable },
  ListBindableWidgetProperties: { takes: struct({ widgetBlueprint: ref, widget: ref }), returns: listOf(text) },
  AddViewModelToWidget: { takes: struct({ widgetBlueprint: ref, viewModelClass: ref }), returns: nothing },
};
