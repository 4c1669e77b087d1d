#include "base/queue.h"

void queue_init(queue_t *queue, queue_size_t limit)
{
    *queue =
        (queue_t){ .lock = MUTEX_INITIALIZER, .changed = CONDITION_INITIALIZER, .limit = limit };
}

static bool has_reached_limit(const queue_t *queue)
{
    return queue->size.units >= queue->limit.units || queue->size.bytes >= queue->limit.bytes;
}

bool queue_is_full(queue_t *queue)
{
    mutex_lock(&queue->lock);
    const bool full = has_reached_limit(queue);
    mutex_unlock(&queue->lock);
    return full;
}

bool queue_is_empty(queue_t *queue)
{
    mutex_lock(&queue->lock);
    const bool empty = !queue->first;
    mutex_unlock(&queue->lock);
    return empty;
}

static void append(queue_t *queue, queue_item_t *item)
{
    item->next = NULL;
    if (queue->first) {
        queue->last->next = item;
    } else {
        queue->first = item;
    }
    queue->last = item;
    queue->size.units += item->size.units;
    queue->size.bytes += item->size.bytes;
}

queue_outcome_t queue_add(queue_t *queue, queue_item_t *item)
{
    queue_outcome_t outcome = QUEUE_ADDED;
    mutex_lock(&queue->lock);
    if (queue->ended) {
        outcome = QUEUE_ENDED;
    } else if (has_reached_limit(queue)) {
        outcome = QUEUE_FULL;
    } else {
        append(queue, item);
        condition_signal(&queue->changed);
    }
    mutex_unlock(&queue->lock);
    return outcome;
}

void queue_end(queue_t *queue)
{
    mutex_lock(&queue->lock);
    queue->ended = true;
    condition_signal(&queue->changed);
    mutex_unlock(&queue->lock);
}

void *queue_take(queue_t *queue)
{
    mutex_lock(&queue->lock);
    while (!queue->first && !queue->ended) {
        condition_wait(&queue->changed, &queue->lock);
    }
    queue_item_t *item = queue->first;
    if (item) {
        queue->first = item->next;
        queue->size.units -= item->size.units;
        queue->size.bytes -= item->size.bytes;
    }
    mutex_unlock(&queue->lock);
    return item;
}
