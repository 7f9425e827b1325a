
struct Queue {
    std::vector<int> times = std::vector<int>(4 * 502 * 502, -1);
    int waiting = 0, earliest = 0;

    bool empty() const { return waiting == 0; }

    void push(Arrival arrival) {
        waiting += times[arrival.second] < 0;
        times[arrival.second] = arrival.first;
    }

    Arrival top() {
        for (int state = 0; state < int(times.size()); state++) {
            if (unsigned(times[state]) < unsigned(times[earliest])) earliest = state;
        }
        return {times[earliest], earliest};
    }

    void pop() {
        times[earliest] = -1;
        waiting--;
    }
};
