#include "engine/sources/transport.h"

void transport_ask(transport_t *transport, transport_request_t request)
{
    mutex_lock(&transport->lock);
    transport->request.toggles_pause ^= request.toggles_pause;
    transport->request.items += request.items;
    transport->request.seconds += request.seconds;
    transport->request.steps += request.steps;
    mutex_unlock(&transport->lock);
}

transport_place_t transport_place(transport_t *transport)
{
    mutex_lock(&transport->lock);
    const transport_place_t place = transport->place;
    mutex_unlock(&transport->lock);
    return place;
}

transport_request_t transport_take_request(transport_t *transport)
{
    mutex_lock(&transport->lock);
    const transport_request_t request = transport->request;
    transport->request = (transport_request_t){ 0 };
    mutex_unlock(&transport->lock);
    return request;
}

void transport_set_place(transport_t *transport, const transport_place_t *place)
{
    mutex_lock(&transport->lock);
    transport->place = *place;
    mutex_unlock(&transport->lock);
}
