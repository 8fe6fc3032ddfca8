#pragma once

namespace oclgrind
{
class Context;
class Plugin;
}

namespace kiln
{

/* Registers with @context what the worker has ordered. Until it orders a task, that is @checker. */
void start_tasks (oclgrind::Context *context, oclgrind::Plugin *checker);
void end_tasks ();

}
